#pragma once

#include "core/probe/Probe.h"

namespace rockyard {

/// A search such as "rack-2 docker" or "hosts with 4 free gfx942". Every word must match. After "free", a word that
/// names one of the host's GPUs narrows which of them count.
class HostFilter {
public:
    explicit HostFilter(const QString& query);
    /// `shown` is whatever else the user sees about the host, such as its state.
    bool accepts(const Host& host, const ProbeResult& probe, const QString& shown = {}) const;

private:
    QStringList m_words;
    int m_leastFree = 0;
};

} // namespace rockyard
