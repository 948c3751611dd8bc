"""The version of the results. Whatever is worked out from settled seats may be cached under it."""

from tables.keys import new_key
from tables.models import Revision


def results_version() -> str:
    """Read this before the results, so that a cache never files old results under a new version."""
    return Revision.objects.filter(pk=1).values_list("token", flat=True).first() or ""


def results_changed() -> None:
    """Call last in any transaction that changes what standings show: it locks a row that all such changes share.

    The token is random, not a count, so that a restored backup can't meet a version that is still in a cache.
    """
    Revision.objects.bulk_create(
        [Revision(pk=1, token=new_key())], update_conflicts=True, unique_fields=["id"], update_fields=["token"]
    )
