#pragma once

#include "ui/widgets/Banner.h"
#include "ui/widgets/TabOrder.h"

#include <QDialog>
#include <QFormLayout>

namespace rockyard {

/// A dialog of labelled fields. It stays open, with all that was typed, while submit throws.
class FormDialog : public TabbedAsLaidOut<QDialog> {
    Q_OBJECT
public:
    FormDialog(const QString& title, const QString& verb, QWidget* parent);

protected:
    QFormLayout* form() const { return m_form; }
    /// Adds a row of muted text.
    void addExplanation(const QString& text) { m_form->addRow(makeParagraph(text, TextStyle::Muted)); }
    /// Adds widgets under the form. `growing` takes the height that is left.
    void setBody(std::initializer_list<QWidget*> widgets, QWidget* growing = nullptr);
    /// Adds widgets to the left of the buttons.
    void addFooter(std::initializer_list<QWidget*> widgets);
    /// Says whether it can be submitted, and optionally with which verb.
    void setReady(bool ready, const QString& verb = {});
    /// For a dialog that stays open after its work, where there is nothing to cancel.
    void setCloseText(const QString& text) { m_cancel->setText(text); }
    /// For a dialog whose work deletes something.
    void markSubmitDangerous() { m_submit->setProperty("role", "destroy"); }
    /// Gives back the height of rows that have been hidden.
    void shrinkToFit();
    void showProblem(const Error& error);
    /// For a task whose failure is shown as a problem.
    ErrorHandler problemHandler();

    /// The dialog closes when this returns, unless it has called setWorking.
    virtual void submit() = 0;
    void setWorking(bool working);
    /// For submit: closes the dialog once `work` has succeeded and `take` has its result, if any.
    template <class Work, class Take = void (*)()>
    void finishInTask(Work work, Take take = [] {})
    {
        setWorking(true);
        const auto finish = [this, take](const auto&... result) {
            take(result...);
            accept();
        };
        startTask(this, std::move(work), finish, [this](const Error& error) {
            setWorking(false);
            showProblem(error);
        });
    }

    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void focusFirstField();

    QVBoxLayout* m_layout;
    QFormLayout* m_form = new QFormLayout;
    Banner* m_problem = new Banner("formProblem");
    QPushButton* m_cancel = makeButton("cancel", tr("Cancel"));
    QPushButton* m_submit;
    QHBoxLayout* m_buttons;
    bool m_working = false;
    bool m_hasGrowingBody = false;
};

/// Gives a dialog its title, its margins and a heading. It is deleted when closed.
QVBoxLayout* startDialog(QDialog* dialog, const QString& title, int widthInCharacters);

/// The last row of a dialog that has nothing to submit. Gives its button. `action` stands at the other end.
QPushButton* addCloseButton(QDialog* dialog, const QString& objectName = "cancel", QPushButton* action = nullptr);

/// Asks before something is lost. Returns at once, and calls back only if the user goes ahead.
void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed, QWidget* option = nullptr);
/// Like confirm where nothing is lost, but the user should think twice.
void caution(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed);
/// Like confirm where edits would be lost. Enter saves them, and `save` then goes ahead by itself.
void confirmOrSave(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
                   const std::function<void()>& confirmed, const std::function<void()>& save);
/// Like confirm where nothing is lost, so Enter goes ahead. It may offer another way to.
void propose(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& confirmed, const QString& otherVerb = {},
             const std::function<void()>& other = {});

} // namespace rockyard
