#include "ui/files/SyncDialog.h"

namespace rockyard {
namespace {

// A name need not be text, so its key is its bytes.
std::vector<Row> rowsOfPaths(const Paths& paths)
{
    constexpr std::size_t mostRows = 2000;
    std::vector<Row> rows;
    for (std::size_t index = 0; index < std::min(paths.size(), mostRows); ++index) {
        rows.push_back({QString::fromLatin1(paths[index].c_str()), {{QString::fromStdString(paths[index])}}});
    }
    return rows;
}

} // namespace

SyncDialog::SyncDialog(std::shared_ptr<SyncRunner> runner, QWidget* parent)
    : QDialog(parent), m_runner(std::move(runner))
{
    const SyncRequest& request = m_runner->request();
    QVBoxLayout* layout = startDialog(this, tr("Sync to %1").arg(request.host), 96);
    QPushButton* mine =
        onClick(makeButton("useMine", tr("Use mine…"), "up"), this, [this] { settle(Winner::ThisComputer); });
    QPushButton* theirs =
        onClick(makeButton("useHosts", tr("Use the host's…"), "down"), this, [this] { settle(Winner::Host); });
    m_kept->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_skipped->setSelectionMode(QAbstractItemView::NoSelection);
    makeColumn(m_keptArea, {m_kept, makeRow({mine, theirs, nullptr})});
    addParts(layout, {makeParagraph(tr("Edits in %1 go to %2 on %3. Nothing comes back by itself.")
                                        .arg(request.folder, request.target, request.host),
                                    TextStyle::Muted),
                      m_state, m_keptArea, m_skipped});
    layout->addStretch();
    QPushButton* close = onClick(makeButton("cancel", tr("Close")), this, &QDialog::reject);
    layout->addLayout(makeRow({m_pause, nullptr, close}));
    close->setDefault(true);
    connect(m_pause, &QPushButton::clicked, this,
            [this] { m_runner->isHeld() ? m_runner->resume() : m_runner->pause(); });
    connect(m_runner.get(), &SyncRunner::changed, this, &SyncDialog::showStatus);
    showStatus();
}

void SyncDialog::showStatus()
{
    const SyncStatus& status = m_runner->status();
    const auto [tone, brief] = m_runner->brief();
    if (status.problem) {
        m_state->showMessage(tone, status.problem->summary(), status.problem->advice(), status.problem->detail());
    } else {
        m_state->showMessage(tone == Tone::Muted ? Tone::Info : tone, brief,
                             status.files.kept.empty()
                                 ? QString()
                                 : tr("The host's versions differ from yours, and stay until you choose."));
    }
    m_kept->setRows(rowsOfPaths(status.files.kept));
    m_skipped->setRows(rowsOfPaths(status.files.skipped));
    m_kept->fitHeight(6);
    m_skipped->fitHeight(5);
    m_keptArea->setHidden(status.files.kept.empty());
    m_skipped->setHidden(status.files.skipped.empty());
    m_pause->setHidden(status.problem && !m_runner->isHeld()); // It goes on by itself once it can.
    m_pause->setText(m_runner->isHeld() ? tr("Resume") : tr("Pause"));
}

void SyncDialog::settle(Winner winner)
{
    Paths paths;
    for (const QString& key : m_kept->selectedKeys()) {
        paths.push_back(key.toLatin1().toStdString());
    }
    if (paths.empty()) {
        return;
    }
    const QString what = paths.size() == 1 ? QString::fromStdString(paths.front()) : tr("%1 files").arg(paths.size());
    const QString loser = winner == Winner::Host ? tr("this computer") : m_runner->request().host;
    confirm(this, tr("Replace %1 on %2?").arg(what, loser),
            winner == Winner::Host
                ? tr("What you have here is lost.")
                : tr("What was changed there is lost. A file that you have deleted here goes there too."),
            tr("Replace"), [this, paths, winner] {
                m_runner->settle(paths, winner, [banner = QPointer(m_state)](const Error& error) {
                    if (banner) {
                        banner->showError(error);
                    }
                });
            });
}

SyncButton::SyncButton()
{
    setLayout(makeRow({m_button}));
    hide();
    connect(m_button, &QPushButton::clicked, this, [this] { openDialog(new SyncDialog(m_runner, window())); });
}

void SyncButton::follow(Services& services, const QString& host, const QString& folder)
{
    if (m_runner || folder.isEmpty()) {
        return;
    }
    m_runner = SyncRunner::shared(services, host, folder);
    const auto showState = [this, folder] {
        const auto [tone, brief] = m_runner->brief();
        const std::optional<Error>& problem = m_runner->status().problem;
        m_button->setIcon(toneIcon(tone));
        m_button->setText(brief);
        m_button->setAccessibleName(tr("Sync: %1").arg(brief));
        m_button->setToolTip(plainToolTip(problem ? problem->summary() : tr("The sync of %1").arg(folder)));
    };
    connect(m_runner.get(), &SyncRunner::changed, this, showState);
    showState();
    show();
}

} // namespace rockyard
