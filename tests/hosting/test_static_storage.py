from config.hosting.static_storage import without_comments


def test_scripts_lose_their_comments_and_keep_their_lines():
    script = (
        '// About\n/**\n * @param {string} a\n */\nf(/** @type {T} */ (a), "ws://host");\n  // End'
    )
    assert without_comments(script) == '\n\n\n\nf( (a), "ws://host");\n'
