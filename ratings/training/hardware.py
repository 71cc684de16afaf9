"""Where training runs: on a GPU if there is one, and in bfloat16 where that is fast."""

from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# Without the hardware's own instructions for it, bfloat16 is many times slower than float32.
HAS_BFLOAT16 = torch.cuda.is_bf16_supported(False) if DEVICE.type == "cuda" else torch.cpu._is_avx512_bf16_supported()

Batch = dict[str, Tensor]


def low_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16)


def on_device(arrays: Mapping[str, NDArray[Any]]) -> Batch:
    kinds = {"i": torch.int64, "f": torch.float32, "b": torch.bool}
    return {name: torch.from_numpy(array).to(DEVICE).to(kinds[array.dtype.kind]) for name, array in arrays.items()}
