#include "ui/recipes/RecipeDialogs.h"

#include "core/base/LogFilter.h"
#include "core/builds/Preview.h"
#include "core/recipes/RecipeLibrary.h"
#include "core/recipes/Review.h"
#include "core/recipes/Validation.h"
#include "ui/recipes/CodeView.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {
namespace {

class NameDialog : public FormDialog {
public:
    NameDialog(QWidget* parent, Folders folders, const QString& title, const QString& explanation,
               const QString& suggested, std::function<void(const QString&)> accept)
        : FormDialog(title, FormDialog::tr("Save"), parent), m_folders(std::move(folders)), m_accept(std::move(accept))
    {
        form()->addRow(makeParagraph(explanation, TextStyle::Muted));
        form()->addRow(FormDialog::tr("Name"), m_name);
        m_name->setText(suggested);
        m_name->selectAll();
    }

protected:
    void submit() override
    {
        const QString name = m_name->text().trimmed();
        requireRecipeName(name);
        finishInTask([name, folders = m_folders](
                         const TaskContext&) { requireFreeRecipeName(name, folders, Catalog::load(folders)); },
                     [this, name] { m_accept(name); });
    }

private:
    Folders m_folders;
    std::function<void(const QString&)> m_accept;
    QLineEdit* m_name = makeLineEdit("newRecipeName", {});
};

QPlainTextEdit* forReading(QPlainTextEdit* view)
{
    view->setReadOnly(true);
    view->setMinimumHeight(view->fontMetrics().height() * 22);
    return view;
}

} // namespace

void askForRecipeName(QWidget* parent, const Folders& folders, const QString& title, const QString& explanation,
                      const QString& suggested, const std::function<void(const QString&)>& accept)
{
    (new NameDialog(parent, folders, title, explanation, suggested, accept))->open();
}

void reviewRecipe(QWidget* parent, const Recipe& recipe, const QString& hosts, const std::function<void()>& approved)
{
    auto* dialog = new QDialog(parent);
    QVBoxLayout* layout = startDialog(dialog, QDialog::tr("Do you trust %1?").arg(recipe.name), 100);
    QPlainTextEdit* review = forReading(new CodeView("recipeReview", QObject::tr("The recipe's text")));
    review->setLineWrapMode(QPlainTextEdit::WidgetWidth);
    auto* problem = new Banner("reviewProblem");
    QPushButton* back = makeButton("cancel", QDialog::tr("Go back"));
    QPushButton* proceed = makeButton("confirm", QDialog::tr("Trust and go on"));
    layout->addWidget(makeParagraph(
        QDialog::tr("It came from a file, and you have not reviewed it as it is now. It runs code on %1.").arg(hosts)));
    layout->addWidget(problem);
    layout->addWidget(review, 1);
    layout->addLayout(makeRow({nullptr, back, proceed}));
    back->setDefault(true);
    QObject::connect(back, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(proceed, &QPushButton::clicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent, approved, Qt::QueuedConnection);
    // The description reads the recipe's Dockerfile, and nothing can be trusted before it is on show.
    proceed->setEnabled(false);
    const auto show = [review, proceed](const QString& text) {
        review->setPlainText(text);
        proceed->setEnabled(true);
    };
    startTask(
        dialog, [recipe](const TaskContext&) { return describeForReview(recipe); }, show, problem->errorHandler());
    dialog->open();
}

void showPreview(QWidget* parent, Services& services, const Recipe& recipe, const QString& hostName)
{
    auto* dialog = new QDialog(parent);
    QVBoxLayout* layout = startDialog(dialog, QDialog::tr("What Spack would build for %1").arg(hostName), 120);
    auto* state = new Banner("previewState");
    QPlainTextEdit* tree = forReading(new QPlainTextEdit);
    tree->setObjectName("previewTree");
    tree->setFont(monospaceFont());
    tree->setLineWrapMode(QPlainTextEdit::NoWrap);
    QPushButton* close = makeButton("cancel", QDialog::tr("Close"));
    layout->addWidget(state);
    layout->addWidget(tree, 1);
    layout->addLayout(makeRow({nullptr, close}));
    QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::reject);
    state->showMessage(
        Tone::Busy, QDialog::tr("Concretizing on %1…").arg(hostName),
        QDialog::tr("The first time takes some minutes, since the host sets Spack up. A build reuses that."));
    tree->setMaximumBlockCount(20'000);
    const auto work = [&services, recipe, hostName, tree](const TaskContext& task) {
        const auto progress = [&task, tree](const QByteArray& bytes) {
            if (const QString text = plainText(bytes).trimmed(); !text.isEmpty()) {
                task.postAndWait([tree, text] { tree->appendPlainText(text); });
            }
        };
        return previewRecipe(services, recipe, hostName, progress, task.stop());
    };
    const auto show = [state, tree](const QString& text) {
        state->hide();
        tree->setPlainText(text);
    };
    startTask(dialog, work, show,
              [state](const Error& error) { state->showMessage(Tone::Bad, error.summary(), error.advice()); });
    dialog->open();
}

} // namespace rockyard
