"""The base of every typed result, and of every description in a model file."""

from pydantic import BaseModel, ConfigDict


class Result(BaseModel):
    # defer_build: a command builds only the types that it uses, which shortens its start.
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)
