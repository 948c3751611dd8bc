"""What a Python program may have been written against: the engine, the models and the functions that write."""

import inspect
import pkgutil


def described(name):
    """The arguments of what has that name, as `module:function` or `module:Class.method`. None if it takes none."""
    found = pkgutil.resolve_name(name)
    found = getattr(found, "run", found) if hasattr(found, "apply_async") else found
    if not callable(found) or (inspect.isclass(found) and "__init__" not in vars(found) and not _is_tuple(found)):
        return None
    marks = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return [
        marks.get(each.kind, "")
        + each.name
        + ":" * (each.kind == each.KEYWORD_ONLY)
        + "=" * (each.default is not each.empty)
        for each in inspect.signature(found).parameters.values()
    ]


def _is_tuple(found):
    return issubclass(found, tuple)


def breaks(old, new):
    """How a call that suited `old` could fail with `new`. In both, `a=` has a default and `a:` must be named."""

    def name(argument):
        return argument.rstrip(":=")

    def in_order(arguments):
        return [name(each) for each in arguments if ":" not in each and "*" not in each]

    was, now = {name(each): each for each in old}, {name(each): each for each in new}
    if in_order(new)[: len(in_order(old))] != in_order(old):
        yield f"its first arguments were {in_order(old)}"
    yield from (f"{each} is gone" for each in was if each not in now and "*" not in each)
    for each, argument in now.items():
        if "*" not in each and "=" not in argument and (each not in was or "=" in was[each]):
            yield f"{each} must now be given"


def changes(released):
    """`released` has the arguments, or None, of each name."""
    for name, old in released.items():
        try:
            new = described(name)
        except (ImportError, AttributeError):
            yield f"{name} is gone"
        else:
            if old is not None and new is not None:
                yield from (f"{name}: {fault}" for fault in breaks(old, new))
