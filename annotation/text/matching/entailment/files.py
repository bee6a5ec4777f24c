"""Finds a model's files in a folder or on the Hugging Face hub."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from annotation.errors import InputError


def model_file(model: str, name: str) -> Path:
    """A file that was downloaded once is kept, so that scores do not move when its publisher changes it."""
    if (folder := Path(model).expanduser()).is_dir():
        if not (folder / name).is_file():
            raise InputError(f"The model folder {model} has no {name}.")
        return folder / name
    try:
        cached = try_to_load_from_cache(model, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(model, name))
    except Exception as error:  # the client's errors, and those of its HTTP library, share no other base
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"Could not get {name} of the model {model!r}. Check the name and the connection, "
            f"or give a folder as nli:FOLDER. ({cause})"
        ) from error
