"""An attribute that is worked out on first use."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:
        """`cached_property` without the lock that, in Python 3.11, makes one dear reply hold up every other thread."""

        def __init__(self, work_out: Callable[[Any], Any]) -> None:
            self.work_out, self.name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

        def __get__(self, instance: Any, owner: type | None = None) -> Any:
            if instance is None:
                return self
            setattr(instance, self.name, value := self.work_out(instance))
            return value


__all__ = ["lazy"]
