"""Tells a few classes apart from a few examples of each, and measures how well it does."""

import numpy as np

from dicetable_vision.recognition.preprocess import Array

SHRINKAGE = 2.0
"""How many mean variances are added to the covariance, which so few examples estimate poorly."""
FOLDS = 5
LEAST_SCATTER = 0.2
"""The least scatter assumed, in margins. A few examples understate how much later ones vary."""


class _LinearFit:
    """One fit of a linear discriminant to examples."""

    def __init__(self, points: Array, classes: Array) -> None:
        self.means = np.array([points[classes == n].mean(0) for n in range(classes.max() + 1)])
        residuals = points - self.means[classes]
        covariance = residuals.T @ residuals / len(points)
        covariance += np.eye(len(covariance)) * (SHRINKAGE * covariance.diagonal().mean() + 1e-9)
        self._weights = np.linalg.solve(covariance, self.means.T)
        self._products = self.means @ self._weights

    def scores(self, point: Array) -> Array:
        return np.asarray(point @ self._weights - self._products.diagonal() / 2)

    def margins(self, point: Array, own: int) -> Array:
        """Return a margin to each class: 1 at the mean of `own`, 0 halfway, -1 at the other's."""
        scores = self.scores(point)
        gaps = self._products.diagonal() + self._products[own, own] - 2 * self._products[own]
        return np.asarray(2 * (scores[own] - scores) / (gaps + 1e-9))

    def likeness(self, point: Array, own: int) -> float:
        """Return the cosine to a class's mean, seen from the middle of all classes."""
        middle = self.means.mean(0)
        seen, usual = point - middle, self.means[own] - middle
        return float(seen @ usual / (np.linalg.norm(seen) * np.linalg.norm(usual) + 1e-9))


class Discriminant:
    """A linear classifier whose probabilities are calibrated by cross-validation.

    Points with the same `origins` number are copies of one example, and are left out together.
    """

    def __init__(self, points: Array, classes: Array, origins: Array) -> None:
        self._fit = _LinearFit(points, classes)
        count = len(self._fit.means)
        margins, likenesses = np.zeros((len(points), count)), np.zeros(len(points))
        for fold in range(FOLDS):
            left_out = origins % FOLDS == fold
            fit = _LinearFit(points[~left_out], classes[~left_out])
            for row in np.flatnonzero(left_out):
                margins[row] = fit.margins(points[row], classes[row])
                likenesses[row] = fit.likeness(points[row], classes[row])
        means = np.array([margins[classes == n].mean(0) for n in range(count)])
        variances = np.array([margins[classes == n].var(0) for n in range(count)])
        self._scatter = np.sqrt((variances + variances.T) / 2 + LEAST_SCATTER**2)
        self.separations: Array = np.maximum(means + means.T, 0) / 2 / self._scatter
        """For each pair of classes, how many standard deviations lie between each and halfway."""
        self._usual_likeness = [np.median(likenesses[classes == n]) for n in range(count)]

    def classify(self, point: Array) -> tuple[int, float, float]:
        """Return the class, its probability, and its likeness as a share of the examples' own."""
        best = int(self._fit.scores(point).argmax())
        margins = self._fit.margins(point, best)
        log_odds = np.delete(2 * margins * self.separations[best] / self._scatter[best], best)
        likeness = self._fit.likeness(point, best) / max(float(self._usual_likeness[best]), 0.1)
        return best, 1 / (1 + float(np.exp(-log_odds).sum())), likeness
