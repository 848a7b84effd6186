#include "ui/recipes/ImportDialogs.h"

#include "ui/recipes/Fields.h"
#include "ui/widgets/FileDialogs.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

class RunLineDialog : public FormDialog {
public:
    RunLineDialog(QWidget* parent, Services& services, const QString& text, std::function<void(const Imported&)> done)
        : FormDialog(FormDialog::tr("Import a docker run line"), FormDialog::tr("Import"), parent),
          m_services(services), m_done(std::move(done)),
          m_line(makeLinesEdit("runLine", text, "docker run -it --device=/dev/kfd -v $PWD:/work rocm/pytorch", 12))
    {
        QPushButton* browse = onClick(makeButton("browseProject", FormDialog::tr("Browse…"), "folder"), this, [this] {
            chooseFolder(this, FormDialog::tr("The project's folder"),
                         [this](const QString& path) { m_project->setText(path); });
        });
        addExplanation(FormDialog::tr("Paste it as a README prints it. Nothing in it is run."));
        form()->addRow(FormDialog::tr("Line"), m_line);
        form()->addRow(FormDialog::tr("Project folder"), makeRow({m_project, browse}));
        form()->addRow(FormDialog::tr("Name"), m_name);
        setMinimumWidth(fontMetrics().averageCharWidth() * 110);
    }

protected:
    void submit() override
    {
        const ImportRequest request{{}, m_line->toPlainText(), m_project->text().trimmed(), m_name->text().trimmed()};
        finishInTask([&services = m_services,
                      request](const TaskContext& task) { return importAsRecipe(services, request, task.stop()); },
                     m_done);
    }

private:
    Services& m_services;
    std::function<void(const Imported&)> m_done;
    QPlainTextEdit* m_line;
    QLineEdit* m_project = makeLineEdit("runLineProject", FormDialog::tr("What $PWD stands for, if anything"),
                                        FormDialog::tr("Project folder"));
    QLineEdit* m_name = makeLineEdit("runLineName", FormDialog::tr("Made from the image's name"));
};

} // namespace

void askForRunLine(QWidget* parent, Services& services, const QString& text,
                   const std::function<void(const Imported&)>& done)
{
    openDialog(new RunLineDialog(parent, services, text, done));
}

void showLeftOut(QWidget* parent, const Imported& imported)
{
    auto* dialog = new QDialog(parent);
    QVBoxLayout* layout = startDialog(dialog, QDialog::tr("Left out of %1").arg(imported.listed.recipe.name), 96);
    auto* list = named("leftOut", new QWidget);
    QVBoxLayout* rows = makeColumn(list, {});
    rows->setSpacing(2);
    for (const LeftOut& part : imported.leftOut) {
        rows->addWidget(makeParagraph(part.what, TextStyle::Code));
        rows->addWidget(makeParagraph(part.why, TextStyle::Muted));
        rows->addSpacing(10);
    }
    rows->addStretch(1);
    QScrollArea* area = makeScrolling(list);
    area->setMinimumHeight(dialog->fontMetrics().height() *
                           std::min<int>(4 * static_cast<int>(imported.leftOut.size()) + 1, 20));
    layout->addWidget(area, 1);
    addCloseButton(dialog);
    dialog->open();
}

} // namespace rockyard
