import numpy as np
import pytest

from benchmarks import sounds
from benchmarks.shared_data import models_folder
from fondly.audio_features import laughter, listening, mel, whisper
from fondly.errors import FondlyError
from fondly.media.video import probe_video
from fondly.vision.hub import Unavailable
from tests.video.making import flat, make_video, tone


@pytest.fixture
def offline(tmp_path, monkeypatch):
    def unreachable(*_, **__):
        raise Unavailable("no route")

    monkeypatch.setattr(whisper, "fetch", unreachable)
    return whisper.load_ear(tmp_path)


def heard(ear, samples):
    return np.concatenate(
        [ear.laughter(batch) for batch in mel.windows([mel.mel_power(np.float32(samples))])]
    )


def test_windows_are_centred_on_each_second_whatever_the_blocks():
    power = np.arange(700, dtype=np.float32)[:, None].repeat(80, axis=1)
    for blocks in ([power], np.split(power, [100, 400, 600])):
        windows = np.concatenate(list(mel.windows(blocks)))
        assert windows[:, 0, 100].tolist() == [50, 150, 250, 350, 450, 550, 650]
        assert windows[3, 0].tolist() == list(range(250, 450))


def test_a_tone_lands_in_its_mel_band():
    # Slaney's scale puts 440 Hz at 6.6 mels; 81 steps span 45.25, so the nearest centre is the twelfth.
    assert mel.mel_power(np.float32(tone(1))).mean(axis=0).argmax() == 11


def test_without_the_hub_the_small_model_works_and_is_recorded(offline):
    file = make_video([flat(99)] * 3, rate=1, sound=np.concatenate([tone(1), np.zeros(32000)]))
    sound = listening.listen(file, probe_video(file), lambda: offline)
    assert (sound.model, sound.laughter.shape, sound.laughter[2]) == (laughter.SMALL, (3,), 0)
    assert sound.laughter.max() < 0.5


def test_other_weights_under_whisper_s_name_are_refused(tmp_path):
    (tmp_path / "whisper-tiny").mkdir()
    (tmp_path / "whisper-tiny" / "model.safetensors").write_bytes(b"something else")
    with pytest.raises(FondlyError, match="is not openai/whisper-tiny"):
        whisper.load_ear(tmp_path)


def test_laughter_counts_at_any_loudness_and_loud_joyless_sounds_do_not(data):
    """The shipped weights fit the code that feeds them. They heard these clips: this is no measure of quality."""
    ear = whisper.load_ear(models_folder())
    assert ear.name == laughter.WHISPER
    for label in ("laughing", "clapping", "crying_baby", "vacuum_cleaner", "music", "read_speech"):
        clips = [clip for clip in sounds.clips() if clip.label == label][:4]
        stretches = [sounds.excerpts(sounds.samples_of(clip), 1)[0] for clip in clips]
        quiet, loud = (
            np.mean([heard(ear, sounds.at_level(s, rms)) for s in stretches]) for rms in (0.005, 0.2)
        )
        assert quiet == pytest.approx(loud, abs=0.02)
        assert (loud > 0.5) == (label in sounds.JOY), label
