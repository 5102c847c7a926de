/// One option's value, and the table as text. For this folder alone.
#pragma once

#include "shared/settings/ini_file.h"
#include "shared/settings/options.h"

#define SECRET_FILE_SUFFIX "-file"

/// Checks `text` and, unless `settings` is NULL, stores it in the option's field.
bool option_store(const Option *option, const char *text, void *settings,
                  char cause[INI_ERROR_SIZE]);

void options_write_help(const OptionTable *table, char out[OPTIONS_MESSAGE_SIZE]);
