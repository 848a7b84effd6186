#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/Banner.h"

namespace rockyard {

/// Fetches the outputs of runs, each to a folder of its own if there are several. It shows how far it is, and asks
/// before a file is replaced.
class FetchBanner : public Banner {
    Q_OBJECT
public:
    FetchBanner(Services& services, std::vector<Job> runs, QString folder);
    bool isRunning() const { return m_isRunning; }

private:
    /// An agreement to replace holds only for the run that was asked about.
    void fetchFrom(std::size_t first, bool replacesInFirst);
    void showProgress(const QString& text);
    void showEnd();
    void offerClosing();

    Services& m_services;
    const std::vector<Job> m_runs;
    const QString m_folder;
    QStringList m_skipped;
    bool m_isRunning = false;
};

} // namespace rockyard
