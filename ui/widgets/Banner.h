#pragma once

#include "core/base/Task.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Icons.h"

namespace rockyard {

/// A message shown next to its cause, with room for the controls that deal with it. Hidden until it has one.
class Banner : public QWidget {
    Q_OBJECT
public:
    explicit Banner(const QString& objectName = "banner");

    /// Replaces the previous message and its controls.
    void showMessage(Tone tone, const QString& summary, const QString& advice = {}, const QString& detail = {});
    /// Like showMessage, for a banner that has no parent yet.
    void setContent(Tone tone, const QString& summary, const QString& advice, const QString& detail);
    void showError(const Error& error);
    /// For a task whose failure it is to show.
    ErrorHandler errorHandler();
    /// Shows the Error that `action` throws, if any.
    void attempt(const std::function<void()>& action);
    /// `growing` takes the width that is left.
    void addControls(std::initializer_list<QWidget*> controls, QWidget* growing = nullptr);
    template <class Receiver, class Slot>
    void addButton(const QString& objectName, const QString& text, Receiver* receiver, Slot slot)
    {
        addControls({onClick(makeButton(objectName, text), receiver, std::move(slot))});
    }
    /// Controls go beside the text, where height is scarce. Call it before allowDismissing.
    void keepLow() { m_row->addWidget(m_controls, 0, Qt::AlignTop); }
    void allowDismissing();
    /// For one that lies over other things.
    void makeOpaque() { m_isOpaque = true; }
    /// False leaves out the raw detail, where height is scarce.
    void setDetailShown(bool shown);

    /// All that it says, or nothing while hidden.
    QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Info;
    bool m_isOpaque = false;
    IconView* m_icon = new IconView(18);
    QLabel* m_summary = makeParagraph({}, TextStyle::Strong);
    QLabel* m_detail = makeParagraph({}, TextStyle::Code);
    QLabel* m_advice = makeParagraph();
    QWidget* m_controls = new QWidget;
    QHBoxLayout* m_row;
};

} // namespace rockyard
