from typing import TypeVar

from django.db import models

_Model = TypeVar("_Model", bound=models.Model)


class LockingManager(models.Manager[_Model]):
    def lock(self, pk: int) -> _Model:
        """The row, held until the transaction ends. Others may still add rows that point at it."""
        return self.select_for_update(no_key=True).get(pk=pk)
