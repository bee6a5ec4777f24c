"""Label Studio and Potato, set up to grade the same texts from 1 to 5. Their judges save, then fetch the next."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.visitors import Server, Visitor, serving

Step = Callable[[], None]
# A running tool, and the way to seat one more judge at it.
Tool = tuple[Server, Callable[[], Step]]

# Label Studio reports home unless told not to.
OFFLINE = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
}
LABELLING = '<View><Text name="text" value="$text"/><Rating name="content" toName="text"/></View>'


@contextmanager
def label_studio(programs: Path, folder: Path, texts: list[str]) -> Iterator[Tool]:
    command = [programs / "label-studio", "start", "--no-browser", "--internal-host", "127.0.0.1", "-p", "PORT"]
    command += ["--data-dir", folder]
    with serving(command, folder, OFFLINE):
        pass  # the first start creates its tables
    with serving(command, folder, OFFLINE) as server:

        def signed_up() -> Visitor:
            visitor = Visitor(server.port)
            visitor.ask("/user/signup/")
            account = {"email": f"{secrets.token_hex(4)}@example.org", "password": secrets.token_hex(8)}
            visitor.ask("/user/signup/", form=account | {"how_find_us": "Other", "allow_newsletters": "false"})
            return visitor

        def seat() -> Step:
            visitor = signed_up()
            task = json.loads(visitor.ask("/api/projects/1/next/"))

            def step() -> None:
                grade = {"from_name": "content", "to_name": "text", "type": "rating", "value": {"rating": 3}}
                visitor.ask(f"/api/tasks/{task['id']}/annotations/", json={"result": [grade]})
                task.update(json.loads(visitor.ask("/api/projects/1/next/")))

            return step

        owner = signed_up()
        owner.ask("/api/projects/", json={"title": "Grades", "label_config": LABELLING})
        owner.ask("/api/projects/1/import", json=[{"text": text} for text in texts])
        yield server, seat


@contextmanager
def potato(programs: Path, folder: Path, texts: list[str]) -> Iterator[Tool]:
    items = (json.dumps({"id": f"item{number}", "text": text}) for number, text in enumerate(texts))
    (folder / "texts.jsonl").write_text("\n".join(items))
    scheme = {"annotation_type": "radio", "name": "content", "description": "Grade", "labels": list("12345")}
    config = {
        "annotation_task_name": "Grades",
        "task_dir": ".",
        "output_annotation_dir": "output",
        "data_files": ["texts.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True, "users": []},
        "annotation_schemes": [scheme],
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    with serving(
        [programs / "potato", "start", "config.yaml", "--host", "127.0.0.1", "-p", "PORT"], folder, {}
    ) as server:

        def seat() -> Step:
            visitor = Visitor(server.port)
            visitor.ask("/register", form={"email": secrets.token_hex(4), "pass": secrets.token_hex(8)})
            pages = [visitor.ask("/annotate")]

            def step() -> None:
                item = re.findall(rb'id="instance_id"[^>]*value="(\w+)"', pages.pop())[0].decode()
                visitor.ask("/updateinstance", json={"instance_id": item, "annotations": {"content:3": "3"}})
                pages.append(visitor.ask("/annotate", json={"action": "next_instance", "instance_id": item}))

            return step

        yield server, seat
