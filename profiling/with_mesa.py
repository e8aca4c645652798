"""The two agent models in Mesa, by the same declarations as those in examples/models."""

from typing import Any

import numpy as np
from mesa import Model
from mesa.discrete_space import CellAgent, OrthogonalMooreGrid
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent


class Bird(ContinuousSpaceAgent):  # type: ignore[misc]
    speed, vision, separation, cohere, separate, match = 1.0, 15.0, 1.0, 0.03, 0.015, 0.05

    def __init__(self, model: Any) -> None:
        super().__init__(model.space, model)
        self.position = model.rng.random(2) * model.space.size
        heading = model.rng.random(2) * 2 - 1
        self.heading = heading / np.linalg.norm(heading)

    def step(self) -> None:
        others, distances = self.get_neighbors_in_radius(self.vision)
        if others:
            offsets = self.space.calculate_difference_vector(self.position, agents=others)
            turn = self.cohere * offsets.sum(axis=0)
            turn -= self.separate * offsets[distances < self.separation].sum(axis=0)
            turn += self.match * np.array([other.heading for other in others]).sum(axis=0)
            heading = self.heading + turn / len(others)
            self.heading = heading / np.linalg.norm(heading)
        self.position = self.position + self.heading * self.speed


class Flocking(Model):  # type: ignore[misc]
    def __init__(self, seed: int) -> None:
        super().__init__(rng=seed)
        self.space = ContinuousSpace([[0, 150], [0, 150]], True, self.random, n_agents=400)
        for _ in range(400):
            Bird(self)

    def step(self) -> None:
        self.agents.shuffle_do("step")

    def stats(self) -> dict[str, float]:
        mean = np.mean([bird.heading for bird in self.agents], axis=0)
        return {"alignment": float(np.linalg.norm(mean))}


class Animal(CellAgent):  # type: ignore[misc]
    gain: int
    fertility: float
    least_energy: int

    def __init__(self, model: Any, cell: Any, energy: float) -> None:
        super().__init__(model)
        self.cell, self.energy = cell, energy

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.gain * self.eat() - 1
        if self.energy < self.least_energy:
            self.remove()
        elif self.random.random() < self.fertility:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)

    def eat(self) -> bool:
        raise NotImplementedError


class Sheep(Animal):
    gain, fertility, least_energy = 5, 0.4, 1

    def eat(self) -> bool:
        if is_grown := not self.model.countdown[self.cell.coordinate]:
            self.model.countdown[self.cell.coordinate] = 10
        return is_grown


class Wolf(Animal):
    gain, fertility, least_energy = 13, 0.2, 0

    def eat(self) -> bool:
        near = self.cell.get_neighborhood(include_center=True) if self.model.reach else self.cell
        if prey := [agent for agent in near.agents if isinstance(agent, Sheep)]:
            self.random.choice(prey).remove()
        return bool(prey)


class WolfSheep(Model):  # type: ignore[misc]
    """The grass is one array, which is quicker than an agent for each cell."""

    def __init__(self, seed: int, reach: int = 1) -> None:
        super().__init__(rng=seed)
        self.reach = reach
        cells = OrthogonalMooreGrid((100, 100), torus=False, random=self.random).all_cells
        self.countdown = self.rng.integers(1, 11, (100, 100)) * self.rng.integers(
            2, size=(100, 100)
        )
        for kind, count in ((Sheep, 1000), (Wolf, 500)):
            for _ in range(count):
                kind(self, cells.select_random_cell(), self.random.randint(1, 2 * kind.gain))

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")
        self.countdown -= self.countdown > 0

    def stats(self) -> dict[str, float]:
        sheep, wolves = (len(self.agents_by_type[kind]) for kind in (Sheep, Wolf))
        return {"sheep": sheep, "wolves": wolves, "grass": int((self.countdown == 0).sum())}
