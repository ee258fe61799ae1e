#!/usr/bin/env python3
"""Trains a network by self-play with PyTorch, exports it as ONNX, and asks how it does against `greedy` and `neural`.

pip install torch onnxscript && python3 examples/self_play.py [MOVES] [FILE]

It learns by actor-critic, on a GPU if there is one. The critic is told who owns which turtle, and the actor is not.
"""

import sys

import torch
from torch import Tensor, nn

import shell_sprint

PLAYERS, TURTLES, FIELDS, PAR = 4, 5, 10, 1.5
GAMES, MOVES_PER_UPDATE, HIDDEN = 256, 8, 64
# How much of a move's result comes from the moves after the next, and the reward for an undecided policy.
LAMBDA, ENTROPY = 0.8, 0.02
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def features(observation: Tensor) -> Tensor:
    """A row for each turtle of each game, so that what is learned of one holds for all. Turtle 0 is the mover's."""

    def part(name: str) -> Tensor:
        return observation[:, shell_sprint.OBSERVATION_PARTS[name]]

    def is_one_of(numbers: Tensor, first: int, end: int) -> Tensor:
        return (numbers == torch.arange(first, end, device=numbers.device).float()).float()

    field, height = part("field")[:, :, None], part("height")[:, :, None]
    ahead = field.transpose(1, 2) - field
    is_own = torch.eye(TURTLES, 1, device=field.device).expand_as(field)
    favour = (part("moved_forward") - part("moved_back")).reshape(-1, TURTLES, TURTLES).transpose(1, 2)
    columns = [
        is_own,
        is_one_of(field, 0, FIELDS),
        is_one_of(field - field[:, :1], -2, 3),
        is_one_of(height, 1, 4),
        ((field == field[:, :1]) & (height < height[:, :1])).float(),
        is_one_of(ahead[:, :, :, None], -1, 3).sum(2) / 2,
        favour[:, :, :PLAYERS] / 3,
        part("hand")[:, : TURTLES * 5].reshape(-1, TURTLES, 5)[:, :, 1:4],
    ]
    return torch.cat(columns, 2)


class Network(nn.Module):
    """Gives some numbers for each turtle, from its own features and from those of the mover's and of all."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.first, self.context = nn.Linear(inputs, HIDDEN), nn.Linear(2 * HIDDEN, HIDDEN)
        self.second, self.last = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, outputs)

    def forward(self, turtles: Tensor) -> Tensor:
        hidden = self.first(turtles).relu()
        context = self.context(torch.cat([hidden[:, 0], hidden.mean(1)], 1))
        outputs: Tensor = self.last((self.second(hidden) + context[:, None]).relu())
        return outputs


class Actor(nn.Module):
    """From observations to a logit for each action, which is 25 × family + 5 × turtle + symbol."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.network = Network(inputs, 3 * 5)

    def logits(self, turtles: Tensor) -> Tensor:
        by_turtle: Tensor = self.network(turtles)
        return by_turtle.reshape(-1, TURTLES, 3, 5).transpose(1, 2).reshape(-1, shell_sprint.ACTIONS)

    def forward(self, observation: Tensor) -> Tensor:
        return self.logits(features(observation))


def train(moves: int) -> Actor:
    torch.manual_seed(1)
    games = shell_sprint.SelfPlayEnv(GAMES, players=PLAYERS)
    seen, _ = games.reset(seed=1)
    inputs = features(torch.zeros(1, shell_sprint.OBSERVATION_SIZE)).shape[2]
    actor, critic = Actor(inputs).to(DEVICE), Network(inputs + PLAYERS, 1).to(DEVICE)
    optimiser = torch.optim.Adam([*actor.parameters(), *critic.parameters()], fused=True)

    def tensor(array: object) -> Tensor:
        return torch.as_tensor(array, device=DEVICE)

    def look() -> tuple[Tensor, Tensor, Tensor]:
        """The turtles' features, the movers' seats, and the points above par that each seat can expect."""
        turtles, roles = features(tensor(seen["observation"]).float()), tensor(games.state()["roles"]).long()
        owners = nn.functional.one_hot(roles, TURTLES).transpose(1, 2)
        from_mover = critic(torch.cat([turtles, owners], 2))[:, :, 0].gather(1, roles)
        seat = tensor(seen["seat"])[:, None]
        return turtles, seat, from_mover.gather(1, (torch.arange(PLAYERS, device=DEVICE) - seat) % PLAYERS)

    updates = max(1, moves // (GAMES * MOVES_PER_UPDATE))
    for update in range(updates):
        steps = []
        for _ in range(MOVES_PER_UPDATE):
            turtles, seat, values = look()
            log_chances = actor.logits(turtles).masked_fill(tensor(seen["action_mask"]) == 0, -1e9).log_softmax(1)
            actions = torch.multinomial(log_chances.exp(), 1)
            seen, points, ended, _ = games.step(actions[:, 0].cpu().numpy())
            steps.append((seat, values, log_chances, actions, tensor(points) - PAR, tensor(ended)[:, None]))

        outlook, losses = look()[2].detach(), []
        for seat, values, log_chances, actions, gains, is_over in reversed(steps):
            surprise = torch.where(is_over, gains, outlook) - values
            outlook = (values + LAMBDA * surprise).detach()
            liking = (log_chances.gather(1, actions) * surprise.detach().gather(1, seat)).mean()
            entropy = -(log_chances.exp() * log_chances).sum(1).mean()
            losses.append(surprise.square().mean() - liking - ENTROPY * entropy)
        optimiser.param_groups[0]["lr"] = 0.004 * (1 - update / updates)
        optimiser.zero_grad()
        torch.autograd.backward(losses)
        optimiser.step()
        if 10 * (update + 1) // updates > 10 * update // updates:
            print(f"{(update + 1) / updates:.0%} trained", flush=True)
    return actor.cpu().eval()


def main() -> None:
    actor = train(int(float(sys.argv[1])) if len(sys.argv) > 1 else 30_000_000)
    file = sys.argv[2] if len(sys.argv) > 2 else "bot.onnx"
    torch.onnx.export(
        actor,
        (torch.zeros(2, shell_sprint.OBSERVATION_SIZE),),
        file,
        input_names=["observation"],
        output_names=["logits"],
        dynamic_shapes=[{0: "games"}],
        external_data=False,
        verbose=False,
    )
    for rival in ["greedy", "neural"]:
        print(shell_sprint.compare(f"trained=onnx:{file}", rival, field=rival, players=PLAYERS, seed=2))


if __name__ == "__main__":
    main()
