"""The two pretrained networks, on the CPU: DINOv2-small for embeddings, DETR for objects."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from PIL import Image
from safetensors.torch import load_file
from transformers import DetrConfig, DetrForObjectDetection, Dinov2Model, ResNetConfig
from transformers.utils import logging

from avm.base.arrays import Floats
from avm.base.errors import InputError

EMBEDDER = ("facebook/dinov2-small", "ed25f3a31f01632728cabb09d1542f84ab7b0056")
DETECTOR = ("facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b")
CLASSES = 91
SURE = 0.7
_MEAN, _SD = np.array([0.485, 0.456, 0.406]), np.array([0.229, 0.224, 0.225])
# DETR's published weights name the backbone's layers as timm does. timm needs torchvision, a large and
# fragile dependency, so they are loaded into transformers' own ResNet.
_RENAMES = (
    (r"model\.conv1\.", "model.embedder.embedder.convolution."),
    (r"model\.bn1\.", "model.embedder.embedder.normalization."),
    (r"layer(\d)\.(\d+)\.", lambda m: f"encoder.stages.{int(m[1]) - 1}.layers.{m[2]}."),
    (r"\.conv(\d)\.", lambda m: f".layer.{int(m[1]) - 1}.convolution."),
    (r"\.bn(\d)\.", lambda m: f".layer.{int(m[1]) - 1}.normalization."),
    (r"downsample\.0", "shortcut.convolution"),
    (r"downsample\.1", "shortcut.normalization"),
)


def _pixels(image: Image.Image) -> Any:
    scaled = (np.asarray(image) / 255 - _MEAN) / _SD
    return torch.from_numpy(scaled.astype(np.float32)).permute(2, 0, 1)[None]


def _renamed(key: str) -> str:
    for pattern, replacement in _RENAMES if ".backbone." in key else ():
        key = re.sub(pattern, replacement, key)
    return key


@contextmanager
def _downloading(name: str) -> Iterator[None]:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Could not download {name} from Hugging Face. Check the connection, and try again."
        ) from error


class Networks:
    @cached_property
    def _embedder(self) -> Any:
        with _downloading(EMBEDDER[0]):
            return Dinov2Model.from_pretrained(EMBEDDER[0], revision=EMBEDDER[1], use_safetensors=True).eval()

    @cached_property
    def _detector(self) -> Any:
        with _downloading(DETECTOR[0]):
            weights = load_file(hf_hub_download(DETECTOR[0], "model.safetensors", revision=DETECTOR[1]))
        config = DetrConfig(backbone_config=ResNetConfig(out_features=["stage4"]), num_labels=CLASSES)
        state = {_renamed(key): value for key, value in weights.items()}
        model, report = DetrForObjectDetection.from_pretrained(
            None, config=config, state_dict=state, output_loading_info=True
        )
        if report["missing_keys"]:
            raise InputError(
                "This release of transformers cannot load DETR. Install the one named in uv.lock."
            )
        return model.eval()

    def embedding(self, image: Image.Image) -> Floats:
        with torch.inference_mode():
            return self._embedder(_pixels(image.resize((224, 224)))).pooler_output[0].numpy()

    def objects(self, image: Image.Image) -> Floats:
        """How many of each COCO class the detector is sure of."""
        with torch.inference_mode():
            chance, label = self._detector(_pixels(image)).logits[0].softmax(-1)[:, :CLASSES].max(-1)
        return np.bincount(label[chance > SURE].numpy(), minlength=CLASSES).astype(np.float32)
