"""Structs whose fields are annotated with the kind of value they take."""

from __future__ import annotations

from functools import cache
from typing import Any, Self, get_type_hints

import msgspec

from demesne.engine.params import Args, Param, Ref
from demesne.engine.state import State
from demesne.model import Refusal


class Declared(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A field declared as `Annotated[int, Ref("Province", "provinces")]` is a parameter."""

    @classmethod
    def params(cls) -> dict[str, Param]:
        return _params(cls)

    @classmethod
    def defaults(cls) -> dict[str, Any]:
        """The value of each parameter that may be left out."""
        return _defaults(cls)

    @classmethod
    def references(cls, table: str) -> list[str]:
        """The parameters that hold ids from this table."""
        return _references(cls, table)

    @classmethod
    def repointed(
        cls, game: State, args: Args, table: str, old: int, new: int | None
    ) -> dict[str, Any] | None:
        """The arguments with `new` for that id, or None if they make no sense without it or with it twice."""
        result, singles = dict(args), []
        for name, param in cls.params().items():
            if param.refers_to(table) and (value := args.get(name)):
                result[name] = param.repointed(game, value, table, old, new)
                singles += [value] if isinstance(value, int) else []
                if result[name] is None:
                    if cls.defaults().get(name) != ():
                        return None
                    del result[name]
        return None if old in singles and new in singles else result

    @classmethod
    def from_args(cls, args: Args) -> Self:
        try:
            return msgspec.convert(args, cls)
        except msgspec.ValidationError as error:
            missing = [p.label for name, p in cls.params().items() if name not in {*args, *cls.defaults()}]
            raise Refusal(f"{missing[0]} is not chosen." if missing else f"{error}.") from error

    def to_args(self) -> dict[str, Any]:
        """The parameters exactly as JSON would give them back."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])

    def mentions(self, table: str) -> set[int]:
        return {id for name in self.references(table) for id in Ref.ids(getattr(self, name))}

    def check(self, game: State) -> None:
        defaults = self.defaults()
        for name, param in self.params().items():
            if (value := getattr(self, name)) != defaults.get(name):
                param.check(game, value)


@cache
def _params(cls: type[Declared]) -> dict[str, Param]:
    hints = get_type_hints(cls, include_extras=True)
    return {
        name: note
        for name in cls.__struct_fields__
        for note in getattr(hints[name], "__metadata__", ())
        if isinstance(note, Param)
    }


@cache
def _references(cls: type[Declared], table: str) -> list[str]:
    return [name for name, param in cls.params().items() if isinstance(param, Ref) and param.table == table]


@cache
def _defaults(cls: type[Declared]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(cls)
        if not field.required
    }
