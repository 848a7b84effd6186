#pragma once

#include "core/inventory/Services.h"
#include "core/launch/Mounts.h"
#include "ui/widgets/FormDialog.h"

#include <QListWidget>

namespace rockyard {

/// Picks a folder on a host.
class FolderBrowser : public FormDialog {
    Q_OBJECT
public:
    FolderBrowser(Services& services, const QString& host, const QString& startAt, QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& path);

protected:
    void submit() override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// `orHome` is for a start that need not exist yet.
    void goTo(const QString& path, bool orHome = false);
    void showListing(const FolderListing& listing);
    QString pathOf(const QListWidgetItem* item) const;

    Services& m_services;
    QString m_host;
    QString m_shown;
    Task m_listing;
    QLineEdit* m_path = makeLineEdit("folderPath", {}, tr("Path"));
    QListWidget* m_folders = named("folders", new QListWidget);
    QLabel* m_state = named("folderState", makeParagraph({}, TextStyle::Muted));
};

} // namespace rockyard
