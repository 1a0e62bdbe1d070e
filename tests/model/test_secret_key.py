import shutil
import struct
import subprocess
from collections import Counter
from importlib.resources import files
from itertools import islice

import pytest

from tarneeb_dsl.model.chance import DEAL, KeyedChance
from tarneeb_dsl.model.secret_key import chacha20_block, fingerprint, key_stream

KEY = bytes(range(32)).hex()
ZERO_KEY = "00" * 32


def test_the_block_function_gives_the_vector_of_rfc_8439_section_2_3_2():
    block = chacha20_block(bytes.fromhex(KEY), 1, bytes.fromhex("000000090000004a00000000"))
    assert struct.pack("<16I", *block).hex() == (
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    )


def test_the_stream_gives_the_first_two_vectors_of_rfc_8439_appendix_a_1():
    assert struct.pack("<32I", *islice(key_stream(ZERO_KEY, 0), 32)).hex() == (
        "76b8e0ada0f13d90405d6ae55386bd28bdd219b8a08ded1aa836efcc8b770dc7"
        "da41597c5157488d7724e03fb8d84a376a43b8f41518a11cc387b669b2ee6586"
        "9f07e7be5551387a98ba977c732d080dcb0f29a048e3656912c6533e32ee7aed"
        "29b721769ce64e43d57133b074d839d531ed1f28510afb45ace10a1f4b794d6f"
    )


def test_the_fingerprint_is_the_sha_256_of_the_keys_bytes():
    assert fingerprint(ZERO_KEY) == (
        "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    )


def test_every_order_is_about_as_likely():
    chance = KeyedChance(KEY, DEAL, 1)
    orders = Counter(tuple(chance.shuffled(range(3))) for _ in range(1200))
    assert len(orders) == 6 and all(150 < count < 250 for count in orders.values())


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_c_shuffles_as_python_does(tmp_path):
    piece = (files("tarneeb_dsl") / "engines/kernels/secret_key.h").read_text("utf-8")
    main = """int main(void) {
        uint8_t key[32], cards[52]; KeyedChance chance;
        for (int i = 0; i < 32; i++) key[i] = (uint8_t)i;
        for (int i = 0; i < 52; i++) cards[i] = (uint8_t)i;
        keyed_start(&chance, key, 2, 5000000000u);
        keyed_shuffle(&chance, cards, 52);
        for (int i = 0; i < 52; i++) printf("%d ", cards[i]);
        for (int i = 0; i < 20; i++) printf("%u ", keyed_below(&chance, 3000000000u));
    }"""
    (tmp_path / "a.c").write_text(f"#include <stdint.h>\n#include <stdio.h>\n{piece}{main}")
    subprocess.run(["cc", "-Wall", "-Wextra", "-Werror", "a.c", "-oa"], cwd=tmp_path, check=True)
    chance = KeyedChance(KEY, 2, 5_000_000_000)
    expected = chance.shuffled(range(52)) + [chance.below(3_000_000_000) for _ in range(20)]
    assert list(map(int, subprocess.check_output([tmp_path / "a"]).split())) == expected
