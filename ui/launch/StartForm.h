#pragma once

#include "core/model/ImageFacts.h"
#include "ui/widgets/Controls.h"

#include <QPlainTextEdit>

namespace rockyard {

/// Where a launch's work starts, and what runs first.
class StartForm : public QWidget {
    Q_OBJECT
public:
    StartForm();

    /// For a run, which has a field of its own for it.
    void hideCommand();
    void showSettings(const LaunchDefaults& settings);
    void readInto(LaunchDefaults& settings) const;

Q_SIGNALS:
    void changed();

private:
    QLineEdit* m_workdir = makeLineEdit("launchWorkdir", tr("The workspace, or your home"), tr("Working folder"));
    QCheckBox* m_imagesWorkdir = makeCheckBox("imagesWorkdir", tr("Use the image's WORKDIR"));
    QCheckBox* m_entrypoint = makeCheckBox("launchEntrypoint", tr("Run the image's ENTRYPOINT"));
    QPlainTextEdit* m_setup;
    QPlainTextEdit* m_command;
};

} // namespace rockyard
