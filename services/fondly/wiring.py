"""The one place that chooses a back end for each port. Each is opened when it is first used."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from fondly.errors import FondlyError
from fondly.settings import Settings, load_settings

if TYPE_CHECKING:
    from fondly.catalogue.database import Catalogue
    from fondly.ports.classifier import Classifier
    from fondly.ports.store import Store
    from fondly.vision.finder import FaceFinder


class Ports:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or load_settings()

    @cached_property
    def store(self) -> "Store":
        if self.settings.s3_url:
            from fondly.adapters.s3_store import S3Store

            return S3Store(self.settings.s3_url.get_secret_value())
        from fondly.adapters.folder_store import FolderStore

        return FolderStore(self.library / "store", sync_scratch=bool(self.settings.nats_url))

    @cached_property
    def catalogue(self) -> "Catalogue":
        from fondly.catalogue.database import Catalogue

        if self.settings.database_url:
            return Catalogue(self.settings.database_url.get_secret_value())
        catalogue = Catalogue.in_folder(self.library)
        catalogue.migrate()
        return catalogue

    @cached_property
    def classifier(self) -> "Classifier":
        if self.settings.tf_serving:
            from fondly.adapters.serving_classifier import ServingClassifier

            return ServingClassifier(self.settings.tf_serving)
        from fondly.adapters.onnx_classifier import load_onnx_classifier

        return load_onnx_classifier(self.settings)

    @cached_property
    def finder(self) -> "FaceFinder":
        from fondly.vision.finder import load_finder

        return load_finder(self.settings)

    @cached_property
    def library(self) -> Path:
        """The library's folder, readable by its owner alone."""
        folder = self.settings.library
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "store").mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise FondlyError(
                f"The library {folder} can't be made: {error.strerror}. Check FONDLY_LIBRARY."
            ) from None
        return folder
