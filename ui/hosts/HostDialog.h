#pragma once

#include "core/inventory/Services.h"
#include "ui/widgets/FormDialog.h"

#include <QPlainTextEdit>

namespace rockyard {

/// Adds a host, or with `existing` edits one.
class HostDialog : public FormDialog {
    Q_OBJECT
public:
    HostDialog(const Services& services, std::optional<Host> existing, QWidget* parent);

Q_SIGNALS:
    void hostSaved(const QString& name);

protected:
    void submit() override;
    void showEvent(QShowEvent* event) override;

private:
    void showHost(const Host& host);
    /// Moves the parts of a pasted ssh command into their own fields.
    void takeSshLine();
    void unfold(bool unfolded);
    void showBuildSettings(const Host& host);

    const Services& m_services;
    std::optional<Host> m_existing;
    int m_unfoldedHeight;
    QLineEdit* m_address =
        makeLineEdit("hostAddress", tr("me@gpu01.example.org, an ssh alias, or a whole ssh command"));
    QPushButton* m_more = makeButton("moreHostOptions", tr("More options"));
    QLineEdit* m_user = makeLineEdit("hostUser", tr("From your ssh configuration"));
    QLineEdit* m_key = makeLineEdit("hostKey", tr("Your agent and usual keys"), tr("Key file"));
    QLineEdit* m_jump = makeLineEdit("hostJump", tr("From your ssh configuration, or me@bastion.example.org"));
    QLineEdit* m_name = makeLineEdit("hostName", tr("Taken from the address"));
    QComboBox* m_engine = makeComboBox("hostEngine", tr("Engine"));
    QCheckBox* m_sudo = makeCheckBox("hostSudo", tr("Run it with sudo, which must not ask for a password"));
    QCheckBox* m_slurm = makeCheckBox("hostSlurm", tr("It is a login node: build with sbatch, and launch with srun"));
    QLineEdit* m_tags = makeLineEdit("hostTags", tr("Optional, with commas between"));
    QLineEdit* m_reserved = makeLineEdit("hostReservedUntil", tr("Optional: 2027-01-31, or 2027-01-31 18:00"));
    QComboBox* m_buildsAtOnce = makeComboBox("buildsAtOnce", tr("Builds that compile at once"));
    QComboBox* m_keepDays = makeComboBox("keepDays", tr("How long logs are kept"));
    QComboBox* m_network = makeComboBox("buildNetwork", tr("The network of builds"));
    QLineEdit* m_jobFolder = makeLineEdit("jobFolder", tr("In your home on the host, or a path such as /scratch/me"));
    QPlainTextEdit* m_note = named("hostNote", new QPlainTextEdit);
};

/// Adds tags to several hosts, and removes those that they all have.
class TagDialog : public FormDialog {
    Q_OBJECT
public:
    TagDialog(const Services& services, const std::vector<Host>& hosts, QWidget* parent);

protected:
    void submit() override;

private:
    const Services& m_services;
    QStringList m_names;
    QStringList m_shared;
    QLineEdit* m_tags = makeLineEdit("sharedTags", tr("With commas between"));
};

} // namespace rockyard
