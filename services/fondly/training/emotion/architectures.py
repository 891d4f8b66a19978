"""The networks on offer, and the freezing schemes that the REDES paper compares. Importing this is cheap."""

from typing import NamedTuple


class Vgg(NamedTuple):
    blocks: tuple[tuple[int, ...], ...]  # the channels of each 3 x 3 convolution
    weights: str  # the hub repository of its ImageNet weights
    inherited: int  # convolutions that start from those weights


VGGS = {
    # The paper makes blocks 4 and 5 shallower and narrower, and its sizes are not available.
    "slim-vgg16": Vgg(((64, 64), (128, 128), (256,) * 3, (256, 256), (256, 256)), "timm/vgg16.tv_in1k", 7),
    "vgg11": Vgg(((64,), (128,), (256,) * 2, (512,) * 2, (512,) * 2), "timm/vgg11.tv_in1k", 8),
    "vgg16": Vgg(((64, 64), (128, 128), (256,) * 3, (512,) * 3, (512,) * 3), "timm/vgg16.tv_in1k", 13),
    "vgg19": Vgg(((64, 64), (128, 128), (256,) * 4, (512,) * 4, (512,) * 4), "timm/vgg19.tv_in1k", 16),
}
OURS = "face-resnet"
ARCHITECTURES = (OURS, *VGGS, "alexnet")

# The blocks of a VGG that each scheme keeps as they are.
FROZEN_BLOCKS = {"all": 5, "all-but-5": 4, "all-but-4-5": 3, "none": 0}

OUR_LEARNING_RATE, PAPER_LEARNING_RATE = 7e-4, 1e-4
OUR_EPOCHS, PAPER_EPOCHS = 20, 100
