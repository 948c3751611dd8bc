"""Finding every function of the product that writes to the database, and those that the model can reach."""

import ast
import inspect
import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType

_WRITING = {"atomic", "save", "create", "update", "delete", "get_or_create", "update_or_create", "bulk_create"}
# These only call the functions that write, and hold no rule of their own.
_CALLERS = {"pages", "api", "web", "management", "migrations", "project", "models", "admin", "tasks", "__main__"}
_OUTSIDE_ANY_CLUB = {"hosting"}  # which only a host can import


def action_modules():
    files = sorted(Path(__file__).with_name("actions").glob("*.py"))
    return [import_module(f"tests.life.actions.{file.stem}") for file in files]


def writers():
    """Public functions with a transaction or a write of their own, by their full names."""
    for package in map(import_module, ("league", "tables")):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if (_CALLERS | _OUTSIDE_ANY_CLUB).isdisjoint(found.name.split(".")):
                for name, function in vars(import_module(found.name)).items():
                    if inspect.isfunction(function) and function.__module__ == found.name and name[0] != "_":
                        yield from [f"{found.name}.{name}"] if _writes(function) else []


def reached_from(modules):
    """The full names of all the functions and classes that these modules' code names, and that theirs names in turn."""
    seen, waiting = set(), [each for module in modules for each in vars(module).values() if _is_of(each, module)]
    while waiting:
        if (thing := inspect.unwrap(waiting.pop())) not in seen:
            seen.add(thing)
            waiting += _named_in(thing)
    return {f"{thing.__module__}.{thing.__name__}" for thing in seen}


def _is_of(thing, module):
    return (inspect.isfunction(thing) or inspect.isclass(thing)) and thing.__module__ == module.__name__


@cache
def _nodes(thing):
    return list(ast.walk(_definitions(thing.__module__).get(inspect.unwrap(thing).__name__) or ast.Pass()))


@cache
def _definitions(module):
    tree = ast.parse(inspect.getsource(import_module(module)))
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _writes(function):
    own_helpers = [each for each in _named_in(function) if inspect.isfunction(each) and each.__name__[0] == "_"]
    nodes = (node for each in (function, *own_helpers) for node in _nodes(each))
    return any(isinstance(node, ast.Attribute) and node.attr in _WRITING for node in nodes)


@cache
def _named_in(thing):
    return list(_each_named_in(thing))


def _each_named_in(thing):
    known = vars(import_module(thing.__module__))
    for node in _nodes(thing):
        found = known.get(node.id) if isinstance(node, ast.Name) else None
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = known.get(node.value.id)
            found = getattr(owner, node.attr, None) if inspect.ismodule(owner) else None
        is_code = type(found) is FunctionType or isinstance(found, type)
        if is_code and found.__module__.startswith(("league", "tables", "tests")):
            yield found
