"""Listings for places whose true prices are known. Tests and benchmarks share them."""

import numpy as np
import pandas as pd

NEIGHBORHOODS = {
    "Cambuí": 11_000,
    "Taquaral": 8_500,
    "Centro": 5_500,
    "Barão Geraldo": 7_000,
    "Jardim Proença": 6_200,
}
NOISE = 0.1


def listings(n, seed=0, neighborhoods=NEIGHBORHOODS, city="Campinas"):
    rng = np.random.default_rng(seed)
    names = list(neighborhoods)
    hood, street = rng.integers(len(names), size=n), rng.integers(max(4, n // 100), size=n)
    area = np.exp(rng.normal(4.4, 0.4, n)).clip(25, 400).round(1)
    parking, pool = (area / 70 + rng.random(n)).astype(int), rng.random(n) < 0.4
    unit = np.array(list(neighborhoods.values()))[hood]
    effects = 0.06 * parking + 0.05 * pool + 0.08 * np.sin(street + hood) + rng.normal(0, NOISE, n)
    number = rng.integers(1, 2000, n)
    return pd.DataFrame(
        {
            "price": (unit * 80 * (area / 80) ** 0.9 * np.exp(effects)).round(-2),
            "property_type": "apartment",
            "state": "SP",
            "city": city,
            "neighborhood": np.array(names)[hood],
            "address": [f"Rua Projetada {s}{h}, {x}" for s, h, x in zip(street, hood, number, strict=True)],
            "area_m2": area,
            "bedrooms": (area / 35).clip(1, 5).astype(int),
            "parking": parking,
            "condo_fee": (area * rng.uniform(7, 12, n)).round(),
            "amenities": np.where(pool, "pool", ""),
            "date": "2025-06-15",
            "url": [f"https://www.olx.com.br/imovel/{seed}-{i}" for i in range(n)],
        }
    )
