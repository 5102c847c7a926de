/// An option table as --help shows it. Private to this folder.
#pragma once

#include "shared/settings/options.h"

#define SECRET_FILE_SUFFIX "-file"

void options_write_help(const OptionTable *table, bool reads_files, char out[OPTIONS_MESSAGE_SIZE]);
