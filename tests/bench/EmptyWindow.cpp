#include "tests/bench/FirstPaint.h"

#include <QApplication>
#include <QMainWindow>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    const FirstPaint announcer(window);
    window.resize(1240, 780);
    window.show();
    return QApplication::exec();
}
