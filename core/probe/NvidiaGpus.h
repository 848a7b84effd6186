#pragma once

#include "core/base/Text.h"
#include "core/model/HostFacts.h"

namespace rockyard {

/// Adds the NVIDIA GPUs in the output of probe/gpus.sh. A GPU that MIG has split gives an entry for each slice.
void readNvidiaGpus(const Sections& probe, HostFacts& facts);

/// The rows of a query whose first column is the GPU's UUID. Warnings and errors among them are left out.
QList<QStringList> nvidiaRows(const Sections& probe, const QString& section);
/// Nothing for [N/A] and its many spellings.
std::optional<double> nvidiaNumber(const QString& cell);
/// 00000000:C3:00.0 becomes 0000:c3:00.0.
QString nvidiaPciAddress(const QString& cell);

inline constexpr qint64 mebibyte = 1 << 20;

} // namespace rockyard
