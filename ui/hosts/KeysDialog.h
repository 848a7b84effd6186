#pragma once

#include "core/inventory/Keys.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/RowTable.h"
#include "ui/widgets/TabOrder.h"

#include <QDialog>

namespace rockyard {

/// The user's keys and the agent's, with all that can be done with them.
class KeysDialog : public TabbedAsLaidOut<QDialog> {
    Q_OBJECT
public:
    /// `hostName` is the host to suggest for installing a key.
    KeysDialog(Services& services, QString hostName, QWidget* parent);

Q_SIGNALS:
    void installed(const QString& hostName);

private:
    void load(const QString& keyToSelect);
    void showKeys(const KeyListing& listing, const QString& keyToSelect);
    void showHosts();
    const UserKey* selected() const;
    void generate();
    void import(const QString& path);
    void copyPublicHalf();
    void install();

    Services& m_services;
    QString m_hostName;
    std::vector<UserKey> m_keys;
    Banner* m_notice = new Banner("keyNotice");
    Banner* m_unusable = new Banner("unusableKeys");
    QLabel* m_status = makeParagraph(tr("Looking for your keys…"), TextStyle::Muted);
    RowTable* m_table =
        new RowTable("keyTable", tr("Keys"), {tr("Name"), tr("Type"), tr("Fingerprint"), tr("Stored in"), tr("Hosts")});
    QLabel* m_usedBy = makeParagraph({}, TextStyle::Muted);
    QPushButton* m_copy = makeButton("copyKey", tr("Copy public key"), "copy");
    QPushButton* m_install = makeButton("installKey", tr("Install on a host…"));
};

} // namespace rockyard
