"""The form of a line in the log. The server's supervisor uses it too, so it imports no Django."""

import logging
import time


class LineFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s[%(process)d]: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        self.converter = time.gmtime
