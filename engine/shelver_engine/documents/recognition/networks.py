"""Finds lines of writing in a picture and reads them, with PaddleOCR's two networks.

The networks are those in rapidocr's wheel. Its own code is not run: it can download models, reads
every line of a page whatever that costs, and needs OpenCV, which would add 170 MB to the app.
"""

import functools
import importlib.util
import math
import os
from pathlib import Path
from typing import Any, NamedTuple

# onnxruntime reports to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from PIL import Image
from scipy import ndimage

NAMES = FINDER, READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"

# Lines are found in a small copy of the page, and read from the full one.
_FINDER_PIXELS = 800_000
_FINDER_STRIDE = 32
_INK, _LINE = 0.3, 0.5  # The finder's least belief in a pixel, and in a line on average.
_MARGIN = 1.6  # The finder marks a line's core, shrunk by this times its area over its outline.
_READER_HEIGHT = 48
_LONGEST_LINE = 100  # In heights. A longer one is squeezed.


class Line(NamedTuple):
    """A rectangle about (x, y). `angle` is its direction of reading, clockwise from rightwards."""

    x: float
    y: float
    length: float
    height: float
    angle: float

    @property
    def span(self) -> float:
        """Its length in heights, to which both its letters and the time to read it are tied."""
        return min(self.length / self.height, _LONGEST_LINE)

    def facing(self, angle: float) -> "Line":
        """The same rectangle, read in whichever of its four directions is nearest to `angle`."""
        turns = round((angle - self.angle) / (math.pi / 2))
        sides = (self.height, self.length) if turns % 2 else (self.length, self.height)
        return self._replace(
            length=sides[0], height=sides[1], angle=self.angle + turns * math.pi / 2
        )


def find_lines(page: Image.Image) -> list[Line]:
    """In no order, and each along its longer side, in either direction."""
    scale = min(math.sqrt(_FINDER_PIXELS / (page.width * page.height)), 2)
    width, height = (
        max(round(side * scale / _FINDER_STRIDE), 1) * _FINDER_STRIDE for side in page.size
    )
    belief = _run(FINDER, page.resize((width, height), Image.Resampling.BILINEAR))[0]
    regions, _ = ndimage.label(belief > _INK)
    pixel = np.array([page.width / width, page.height / height])
    lines = []
    for number, (rows, columns) in enumerate(ndimage.find_objects(regions), 1):
        inside = regions[rows, columns] == number
        if inside.sum() < 12 or belief[rows, columns][inside].mean() < _LINE:
            continue
        corner = np.array([columns.start, rows.start])
        points = (np.argwhere(inside)[:, ::-1] + corner + 0.5) * pixel
        lines.append(_line_around(points, float(pixel.mean())))
    return lines


def _line_around(points: Any, pixel: float) -> Line:
    (xx, xy), (_, yy) = np.cov(points.T)
    angle = math.atan2(2 * xy, xx - yy) / 2
    axes = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    along = points @ axes.T
    low, high = along.min(axis=0), along.max(axis=0)
    length, height = high - low + pixel
    margin = _MARGIN * length * height / (length + height)
    x, y = (low + high) / 2 @ axes
    return Line(float(x), float(y), float(length + margin), float(height + margin), angle)


def read_line(page: Image.Image, line: Line) -> tuple[str, float]:
    """Its text, and the reader's mean belief in the letters."""
    cos, sin = math.cos(line.angle), math.sin(line.angle)
    left = line.x - (cos * line.length - sin * line.height) / 2
    top = line.y - (sin * line.length + cos * line.height) / 2
    strip = page.transform(
        (math.ceil(line.length), math.ceil(line.height)),
        Image.Transform.AFFINE,
        (cos, -sin, left, sin, cos, top),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    width = max(round(line.span * _READER_HEIGHT), _READER_HEIGHT // 2)
    beliefs = _run(READER, strip.resize((width, _READER_HEIGHT), Image.Resampling.BICUBIC))
    # A letter repeats for as long as it is in view, and 0 stands between letters.
    best = beliefs.argmax(axis=1)
    steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    text = "".join(_alphabet()[letter] for letter in best[steps]).strip()
    return text, float(beliefs[steps, best[steps]].mean()) if text else 0.0


def _run(name: str, picture: Image.Image) -> Any:
    colours = np.asarray(picture.convert("RGB"), np.float32).transpose(2, 0, 1)[None, ::-1]
    network = _network(name)
    return network.run(None, {network.get_inputs()[0].name: colours / 127.5 - 1})[0][0]


@functools.cache
def _alphabet() -> list[str]:
    letters = _network(READER).get_modelmeta().custom_metadata_map["character"]
    return ["", *letters.splitlines(), " "]


def path_of(name: str) -> Path:
    package = importlib.util.find_spec("rapidocr")
    folders = package.submodule_search_locations if package else None
    if not folders:
        raise ModuleNotFoundError("rapidocr")
    return Path(next(iter(folders)), "models", name)


@functools.cache
def _network(name: str) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # There is one worker a core already.
    options.enable_mem_pattern = False  # No two lines have the same size.
    return onnxruntime.InferenceSession(
        path_of(name).read_bytes(), options, ["CPUExecutionProvider"]
    )
