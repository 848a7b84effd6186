#pragma once

#include "ui/hosts/GpuCard.h"

#include <QSpinBox>

namespace rockyard {

/// A host's GPUs and partitions as cards with ticks, and their live use.
class GpuPicker : public QWidget {
    Q_OBJECT
public:
    /// `list` is as selectGpus reads it. For what `waits`, free GPUs need not be free yet.
    GpuPicker(HostFacts host, const QString& list, bool waits);

    QString list() const { return m_list; }
    void showUse(const LiveUse& use);

Q_SIGNALS:
    void changed();

private:
    void choose(const QString& list);
    void takeTicks();

    HostFacts m_host;
    const bool m_waits;
    QString m_list;
    LiveUse m_use;
    std::vector<GpuCard*> m_cards;
    std::map<QString, UseHistory> m_history;
    QSpinBox* m_count = named("freeCount", new QSpinBox);
    QLabel* m_summary = named("gpuChoice", makeParagraph({}, TextStyle::Muted));
};

} // namespace rockyard
