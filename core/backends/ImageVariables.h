#pragma once

#include "core/model/ContainerSpec.h"

/// An image's own variables were set for the machine and the user that it was made by.
namespace rockyard {

/// Regular expressions for whole names, which `grep -E` reads too.
inline constexpr const char* deviceMaskNames = "(HIP|CUDA|ROCR)_VISIBLE_DEVICES|GPU_DEVICE_ORDINAL";
inline constexpr const char* cacheFolderNames =
    "[A-Z0-9_]*CACHE(_DIR|_HOME|_ROOT|_PATH|_FOLDER)?|(HF|TORCH|TRITON|XDG_CONFIG|XDG_DATA|XDG_STATE)_HOME|"
    "TORCH_EXTENSIONS_DIR|MIOPEN_USER_DB_PATH|AITER_JIT_DIR|MPLCONFIGDIR";

struct Correction {
    QMap<QString, QString> variables;
    QString reason;
};

/// Masks that would hide some of the container's GPUs, and caches that its user could not write to. `home` is that
/// user's in the container, and empty for root. The user's own variables are left alone.
std::vector<Correction> correctImageVariables(const ContainerSpec& spec, const QString& home);

/// The words before a command that fill the caches which `flags` have moved. None if they have moved none.
QStringList cacheSeeder(const QStringList& flags);

} // namespace rockyard
