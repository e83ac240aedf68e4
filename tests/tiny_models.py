"""Tiny, randomly initialised encoders of the classes that users' encoders have."""

import unicodedata
from string import ascii_lowercase

from inference import sample


def sample_vocabulary():
    from inference.model.mecab import split_words

    text = sample.MARKED.read_text(encoding="utf-8-sig")
    characters = sorted(set(unicodedata.normalize("NFKC", text + ascii_lowercase + "[]SEP")))
    characters = [character for character in characters if not character.isspace()]
    words = sorted({word for word in split_words(text).split() if not word.isascii()})
    pieces = [*characters, *words, *(f"##{character}" for character in characters)]
    return list(dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces]))


def write_japanese_bert(folder, hidden=64, layers=1, window=96, vocabulary=None):
    """The classes and tokeniser settings of the default encoder, with real MeCab."""
    import torch
    import transformers

    vocabulary = vocabulary or sample_vocabulary()
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n", encoding="utf-8")
    transformers.BertJapaneseTokenizer(
        str(folder / "vocab.txt"),
        word_tokenizer_type="mecab",
        mecab_kwargs={"mecab_dic": "unidic_lite"},
    ).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=hidden,
        num_hidden_layers=layers,
        num_attention_heads=max(2, hidden // 64),
        intermediate_size=4 * hidden,
        max_position_embeddings=window,
    )
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def unigram_tokenizer():
    """Of the kind that the multilingual MiniLM and the Japanese ModernBERT have."""
    import transformers

    pieces = [piece for piece in sample_vocabulary()[5:] if not piece.startswith("##")]
    controls = [(name, 0.0) for name in ("<s>", "<pad>", "</s>", "<unk>", "<mask>")]
    return transformers.XLMRobertaTokenizer(
        vocab=controls + [(piece, -5.0) for piece in ["▁", *pieces]]
    )


def write_unigram_encoder(folder, model_type):
    import torch
    import transformers

    tokenizer = unigram_tokenizer()
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        model_type,
        vocab_size=len(tokenizer),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=128,
        max_position_embeddings=160,
        pad_token_id=1,
        bos_token_id=0,
        eos_token_id=2,
    )
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder
