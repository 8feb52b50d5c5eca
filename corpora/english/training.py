"""Train the student to turn the table's distribution into the teacher's."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from corpora.english.course import Course
from corpora.english.network import Network
from swiftish.ngram.packing import pack
from swiftish.predict.base.student import FORMAT

EPOCHS, BATCH, RATE, DECAY = 5, 1024, 3e-3, 0.1
STRENGTH = 0.8  # of the correction: on real text, going most of the way to the teacher beats going all the way


def train(course: Course) -> Network:
    torch.manual_seed(0)
    network, size = Network(course.inputs, course.outputs), len(course.windows)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(size)[size % BATCH :].split(BATCH)]
    free = [network.pool, network.bias]
    decayed = [parameter for parameter in network.parameters() if all(parameter is not other for other in free)]
    groups = [{"params": decayed}, {"params": free, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, RATE, betas=(0.9, 0.98), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, lambda step: min((step + 1) / 40, 1 - step / len(batches)))
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16):
            words, logs = network.read(course.windows[batch]), course.logs.index_select(0, course.contexts[batch])
            loss = _loss(network, words, logs, course.kin, *(answer[batch] for answer in course.answers))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return network


@torch.compile
def _loss(
    network: Network, words: Tensor, logs: Tensor, kin: Tensor, ids: Tensor, chances: Tensor, written: Tensor
) -> Tensor:
    """Cross-entropy. The teacher's chance of "I" covers "I'm" and "I'll": only what it wrote tells them apart."""
    logs = logs.float()
    logits = logs + network(words, logs)
    total = logits.logsumexp(1, keepdim=True)
    with torch.autocast("cpu", enabled=False):
        members = logits[:, : len(kin)] - total
        families = (members.exp() @ kin + 1e-20).log()
    last, written = len(kin) - 1, written[:, None]
    expected = torch.where(ids <= last, families.gather(1, ids.clamp(max=last)), logits.gather(1, ids) - total)
    chosen = (members - families).gather(1, written.clamp(max=last)) * (written <= last)
    return -((chances * expected).sum() + chosen.sum()) / len(logs)


def save(network: Network, course: Course, path: Path) -> None:
    # Ready-made 32-bit floats can be mapped rather than converted. Only 16 bits are kept, so they still compress.
    arrays = {name: x.detach().bfloat16().to(x.dtype).numpy() for name, x in network.weights(STRENGTH).items()}
    arrays |= {"rows": course.rows.astype(np.uint16), "shortlist": course.shortlist.astype(np.uint32)}
    pack(path, FORMAT, {name: x.ravel() for name, x in arrays.items()}, {name: x.shape for name, x in arrays.items()})
