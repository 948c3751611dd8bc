"""The secrets in links and codes."""

import hashlib
import secrets

_CODE_LETTERS = "ACDEFHJKMNPQRTUVWXY34679"  # none that is read or heard as another


def new_key() -> str:
    """An unguessable secret that fits in a link."""
    return secrets.token_urlsafe(16)


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _letter in range(7))


def digest(secret: str) -> str:
    """What is stored of a secret that only has to be recognised."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
