#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/Controls.h"

namespace rockyard {

/// A launch's synced folder, workspace and data mounts.
class FolderForm : public QWidget {
    Q_OBJECT
public:
    FolderForm(Services& services, QString host, const std::vector<Mount>& mounts, bool freezesCode);

    QString workspace() const { return m_workspace->text().trimmed(); }
    void setWorkspace(const QString& path) { m_workspace->setText(path); }
    QString syncedFolder() const { return m_sync->text().trimmed(); }
    void setSyncedFolder(const QString& path) { m_sync->setText(path); }
    std::vector<Mount> mounts() const;
    void setMounts(const std::vector<Mount>& wanted);

Q_SIGNALS:
    void changed();

private:
    struct MountRow {
        QLineEdit* source;
        QLineEdit* target;
        QCheckBox* readOnly;
    };

    void browse(const QString& startAt, const std::function<void(const QString&)>& chosen);
    void addMount(const Mount& mount);

    Services& m_services;
    QString m_host;
    QLineEdit* m_sync = makeLineEdit("syncedFolder", tr("None, or a folder of this computer"), tr("Your code"));
    QLineEdit* m_workspace = makeLineEdit("workspace", tr("None, or a path such as ~/work"), tr("Workspace"));
    QVBoxLayout* m_list = new QVBoxLayout;
    std::vector<MountRow> m_rows;
};

} // namespace rockyard
