#pragma once

#include "ui/widgets/Theme.h"

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace rockyard {

/// Monospaced text, coloured line by line in the tones of the current theme.
class ColouredText : public QPlainTextEdit {
    Q_OBJECT
public:
    struct Span {
        qsizetype start = 0;
        qsizetype length = 0;
        Tone tone = Tone::Plain;
    };
    using Colouring = Span (*)(const QString& line);

    ColouredText(const QString& objectName, const QString& accessibleName, Colouring colouring);

protected:
    void changeEvent(QEvent* event) override;

private:
    QSyntaxHighlighter* m_highlighter;
};

} // namespace rockyard
