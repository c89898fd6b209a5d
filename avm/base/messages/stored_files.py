"""Model files and collected tables that cannot be used."""

MESSAGES: dict[str, tuple[str, str]] = {
    "store_foreign": (
        "{name} exists and was not written by `avm collect`, or was saved by another program. Choose "
        "another name.",
        "{name} já existe e não foi gravado por `avm collect`, ou foi salvo por outro programa. Escolha "
        "outro nome.",
    ),
    "store_busy": (
        "Another `avm collect` is writing {name}. Wait for it, or choose another name.",
        "Outro `avm collect` está gravando {name}. Espere, ou escolha outro nome.",
    ),
    "store_failed": (
        "Cannot go on: {cause}. The rows in {name} are kept; run again to resume.",
        "Não é possível continuar: {cause}. As linhas de {name} estão salvas; rode de novo para retomar.",
    ),
    "model_file_other": (
        "{name} is not a model file. Make one with `avm train`.",
        "{name} não é um arquivo de modelo. Crie um com `avm train`.",
    ),
    "model_file_newer": (
        "{name} has format {format}, newer than this release reads ({known}). Upgrade avm-brasil.",
        "{name} tem o formato {format}, mais novo do que esta versão lê ({known}). Atualize o avm-brasil.",
    ),
    "model_file_fact": (
        "The model uses a fact that this release lacks ({fact}). Upgrade avm-brasil.",
        "O modelo usa um dado que esta versão não tem ({fact}). Atualize o avm-brasil.",
    ),
    "model_file_damaged": (
        "The model file {name} is damaged ({cause}). Copy it again, or retrain.",
        "O arquivo de modelo {name} está danificado ({cause}). Copie-o de novo, ou treine outro.",
    ),
    "model_file_unsound": (
        "The model file is damaged ({cause}). Copy it again, or retrain.",
        "O arquivo de modelo está danificado ({cause}). Copie-o de novo, ou treine outro.",
    ),
    "model_file_checksum": (
        "it was altered: its checksum does not match",
        "foi alterado: a soma de verificação não confere",
    ),
    "model_file_cut": ("it is truncated or altered", "está cortado ou alterado"),
    "model_file_altered": ("it was altered", "foi alterado"),
    "model_file_expands": ("it expands to more than {mb} MB", "descompactado, passa de {mb} MB"),
    "model_file_member": (
        "its {member} was altered or is missing",
        "{member} foi alterado ou está faltando",
    ),
    "model_file_description": ("its description is malformed", "a descrição está malformada"),
}
