#pragma once

#include "ui/hosts/HostDetails.h"
#include "ui/hosts/HostRows.h"
#include "ui/hosts/NextStep.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/Preferences.h"

namespace rockyard {

class HostsPage : public QWidget {
    Q_OBJECT
public:
    HostsPage(Services& services, HostBoard& board, Preferences& preferences);

    void addHost();
    void importSshConfiguration();
    void chooseFileToImport();
    void chooseFileToExport();
    void showKeys();
    void reveal(const QString& name);
    /// Also while the page is hidden.
    void select(const QString& name);
    QString selectedHost() const { return m_table->selectedKeys().value(0); }
    /// Puts it beside the selected host's actions. It is enabled while that host is ready.
    void addLaunchButton(QWidget* button);
    void noteLaunch(const QString& host, const QString& image) { m_nextStep->noteLaunch(host, image); }

Q_SIGNALS:
    void hostShown(const QString& hostName, const QString& latestImage);
    void buildChosen(const QString& jobId);
    void shellRequested(const QString& hostName);
    void filesRequested(const QString& hostName);
    /// Until the build has started, `notice` is the place for news of it.
    void starterRequested(const QString& hostName, rockyard::Banner* notice);
    void recipesRequested(const QStringList& hostNames);
    void runRequested(const QStringList& hostNames);
    void networkTestRequested(const QStringList& hostNames);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeSelectionArea();
    void connectActions();
    void showRows();
    void showSelected();
    void showActions(const QStringList& names, const HostBoard::Entry* entry);
    void setPolling();
    void offerFirstSteps();
    void import(const QString& path);
    void editHost(const std::optional<Host>& existing);
    void editSelected();
    void removeSelected();
    void undoRemoval();
    void installKey(const QString& hostName);

    Services& m_services;
    HostBoard& m_board;
    Preferences& m_preferences;
    HostRows m_rows;
    std::vector<RemovedHosts> m_removed;
    bool m_onScreen = false;
    Banner* m_notice = new Banner("hostsNotice");
    Banner* m_offer = new Banner("importOffer");
    QLineEdit* m_search = makePageSearch(this, "hostSearch", tr("Search, e.g. 4 free gfx942"));
    QCheckBox* m_live = makeCheckBox("liveUse", tr("Auto-refresh"));
    RowTable* m_table = new RowTable("hostTable", tr("Hosts"), HostRows::headings());
    QWidget* m_selected = new QWidget;
    QLabel* m_name = new ElidedLabel({}, TextStyle::Heading);
    QLabel* m_summary = named("hostSummary", makeParagraph({}, TextStyle::Muted));
    QLabel* m_note = named("hostNoteShown", makeParagraph());
    QPushButton* m_more = makeButton("moreHostActions", tr("More…"));
    QAction* m_reconnect = nullptr;
    QAction* m_disk = nullptr;
    QAction* m_remove = nullptr;
    QPushButton* m_edit = makeButton("editHost", tr("Edit…"));
    QPushButton* m_testNetwork = makeButton("testNetworkOfHosts", tr("Test the network…"), "link");
    QPushButton* m_runOnAll = makeButton("runOnHosts", tr("Run job…"), "runs");
    QPushButton* m_shell = makeButton("hostShell", tr("Host shell"), "terminal");
    QPushButton* m_files = makeButton("hostFilesButton", tr("Files"), "folder");
    QWidget* m_launchPlace = new QWidget;
    QPushButton* m_chooseRecipe = makeButton("chooseRecipe", tr("Build image…"), "builds");
    NextStep* m_nextStep;
    HostDetails* m_details;
};

} // namespace rockyard
