#pragma once

#include "core/bisect/Varying.h"
#include "ui/widgets/FormDialog.h"

#include <QPlainTextEdit>

namespace rockyard {

/// Starts a search from a bad build, and from a good one if there is one.
class BisectDialog : public FormDialog {
    Q_OBJECT
public:
    BisectDialog(Services& services, const std::optional<Job>& good, Job bad, std::vector<LaunchProfile> profiles,
                 QWidget* parent);

Q_SIGNALS:
    void started(const rockyard::Bisection& bisection);

protected:
    void submit() override;

private:
    void showProposal();
    LaunchOptions launchOptions() const;

    Services& m_services;
    const Job m_bad;
    const std::vector<BisectProposal> m_proposals;
    std::vector<LaunchProfile> m_profiles;
    QComboBox* m_varied = makeComboBox("bisectVaried", tr("What to vary"));
    QLineEdit* m_goodVersion = makeLineEdit("bisectGood", {});
    QLineEdit* m_badVersion = makeLineEdit("bisectBad", {});
    QPlainTextEdit* m_command;
    QComboBox* m_settings = makeComboBox("bisectSettings", tr("What the command runs with"));
    QLineEdit* m_folder = makeLineEdit("bisectFolder", tr("Optional: your test's folder"));
};

} // namespace rockyard
