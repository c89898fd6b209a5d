"""An office's folder, its sources and its updates."""

MESSAGES: dict[str, tuple[str, str]] = {
    "office_unnamed": (
        "Name the office's folder, with --office FOLDER or AVM_OFFICE.",
        "Informe a pasta do escritório, com --office PASTA ou AVM_OFFICE.",
    ),
    "office_missing": (
        "There is no office in {folder}. Make one with `avm office add SOURCE`.",
        "Não há escritório em {folder}. Crie um com `avm office add FONTE`.",
    ),
    "office_newer": (
        "The office in {folder} has version {version}, newer than this release reads ({known}). Upgrade "
        "avm-brasil.",
        "O escritório em {folder} tem a versão {version}, mais nova do que esta lê ({known}). Atualize o "
        "avm-brasil.",
    ),
    "office_busy": (
        "Another program is changing the office in {folder}. Try again when it ends.",
        "Outro programa está alterando o escritório em {folder}. Tente de novo quando ele terminar.",
    ),
    "office_disk": (
        "Cannot write in {folder}: the disk is full or failing. The office is as it was. Free some space "
        "and try again.",
        "Não é possível gravar em {folder}: o disco está cheio ou com defeito. O escritório ficou como "
        "estava. Libere espaço e tente de novo.",
    ),
    "office_closed": (
        "Cannot open the office in {folder}. Check that it is there, and run as the user who owns it.",
        "Não é possível abrir o escritório em {folder}. Confira se ele existe e rode como o dono dele.",
    ),
    "office_damaged": (
        "The office's database in {folder} is damaged. Restore it from a backup.",
        "O banco de dados do escritório em {folder} está danificado. Restaure-o de um backup.",
    ),
}
