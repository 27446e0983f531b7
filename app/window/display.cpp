#include "app/window/display.h"

#include <QStringList>

#include <cstdlib>
#include <iostream>

namespace polhode {

namespace {

QStringList complaints;

void collectComplaint(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type != QtFatalMsg) {
        complaints << text.trimmed();
        return;
    }
    std::cerr
        << "polhode: there is no display to open a window on, or Qt lacks its plug-in for it. "
           "With no display, use xvfb-run or polhode-cli. On Wayland, install Qt's Wayland "
           "plug-in (qt6-wayland) or Xwayland.\n";
    for (const QString& complaint : complaints.isEmpty() ? QStringList(text) : complaints) {
        std::cerr << "  Qt: " << complaint.toStdString() << '\n';
    }
    std::_Exit(EXIT_FAILURE);
}

} // namespace

std::unique_ptr<QApplication> connectToDisplay(char** argv) {
    static int argumentCount = 1; // Qt keeps a reference to it
    const QtMessageHandler usual = qInstallMessageHandler(collectComplaint);
    auto application = std::make_unique<QApplication>(argumentCount, argv);
    qInstallMessageHandler(usual);
    for (const QString& complaint : complaints) {
        qWarning().noquote() << complaint;
    }
    return application;
}

} // namespace polhode
