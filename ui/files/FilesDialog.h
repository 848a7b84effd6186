#pragma once

#include "core/files/Download.h"
#include "core/inventory/Services.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/RowTable.h"

#include <QFileSystemModel>
#include <QListView>
#include <QProgressBar>

namespace rockyard {

/// This computer's files beside those of a host or a container, with the ways between them.
class FilesDialog : public QDialog {
    Q_OBJECT
public:
    /// `container` may be empty.
    FilesDialog(Services& services, const QString& host, const QString& container, const QString& startAt,
                QWidget* parent);

    void reject() override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    using Work = std::function<Paths(const Place&, bool replaces, const FileProgress&, const std::stop_token&)>;

    QWidget* makeLocalSide();
    QWidget* makeHostSide(const QString& title);
    void goToLocal(const QString& path);
    void goTo(const QString& path);
    void showListing(const FileListing& listing);
    QStringList chosenOnHost() const;
    bool takeDrag(QObject* watched, QDropEvent* event);
    void startDownload(const QStringList& paths);
    void startUpload(const QStringList& paths);
    void transfer(const QString& doing, const Work& work, bool replaces = false);
    void setBusy(bool busy);

    std::function<Place(const std::stop_token&)> m_reach;
    QFileSystemModel* m_localFiles;
    QListView* m_local = named("localFiles", new QListView);
    QLineEdit* m_localPath = makeLineEdit("localPath", {}, tr("Folder of this computer"));
    RowTable* m_files = new RowTable("hostFiles", tr("Files there"), {tr("Name"), tr("Size"), tr("Changed")});
    QLineEdit* m_path = makeLineEdit("hostPath", {}, tr("Folder there"));
    QPushButton* m_upload = makeButton("upload", tr("Upload"), "up");
    QPushButton* m_download = makeButton("download", tr("Download"), "down");
    QPushButton* m_stop = makeButton("stopTransfer", tr("Cancel"));
    QProgressBar* m_bar = named("transferProgress", new QProgressBar);
    QLabel* m_state;
    Banner* m_problem = new Banner("filesProblem");
    QString m_shown;
    QPoint m_pressedAt;
    Task m_listing;
    Task m_transfer;
};

} // namespace rockyard
