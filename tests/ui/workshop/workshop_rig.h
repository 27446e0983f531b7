#pragma once

#include "ui/workshop/workshop.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTest>

namespace polhode::test {

/// A workshop over a document, worked by mouse and keys.
struct WorkshopRig {
    explicit WorkshopRig(const QString& libraryFile) : workshop(document, libraryFile) {}

    template <class Widget>
    Widget& widget(const QString& name) const {
        auto* found = workshop.findChild<Widget*>(name);
        if (found == nullptr) {
            qFatal("no widget is named %s", qPrintable(name));
        }
        return *found;
    }

    bool isUp() {
        workshop.activateWindow();
        return QTest::qWaitForWindowActive(&workshop);
    }

    static QString keyText(Shelf shelf) {
        return QString::fromStdString(std::string(keyOf(shelf)));
    }

    QListWidget& turnTo(Shelf shelf) const {
        auto* tabs = workshop.findChild<QTabBar*>();
        const int tab = shelf == Shelf::Tops ? 0 : static_cast<int>(shelf) + 1;
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
        return widget<QListWidget>("shelf:" + keyText(shelf));
    }

    bool lists(Shelf shelf, const QString& name) const {
        return !turnTo(shelf).findItems(name, Qt::MatchExactly).empty();
    }

    void choose(Shelf shelf, const std::string& name) const {
        QListWidget& list = turnTo(shelf);
        const auto* item = list.findItems(QString::fromStdString(name), Qt::MatchExactly).at(0);
        list.scrollToItem(item);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    }

    void type(const QString& name, const QString& text) const {
        auto& line = widget<QLineEdit>(name);
        line.setFocus();
        line.selectAll();
        QTest::keyClicks(&line, text);
        QTest::keyClick(&line, Qt::Key_Return);
    }

    void click(const QString& name) const {
        QTest::mouseClick(&widget<QAbstractButton>(name), Qt::LeftButton);
    }

    /// Presses "save" or "rename", and answers the dialog. Says whether that closed.
    bool name(const QString& button, Shelf shelf, const QString& text) const {
        turnTo(shelf);
        click(button + ':' + keyText(shelf));
        type("entry-name", text);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return workshop.findChild<QLineEdit*>("entry-name") == nullptr;
    }

    QString figure(const QString& name) const { return widget<QLabel>("figure:" + name).text(); }
    const Top& top() const { return workshop.bench().top(); }

    ui::Document document;
    ui::Workshop workshop;
};

} // namespace polhode::test
