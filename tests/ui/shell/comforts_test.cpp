#include "resources/examples/examples.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/user.h"
#include "ui/shell/files/gallery.h"
#include "ui/shell/shortcut_sheet.h"
#include "ui/view/scene_view.h"

#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QSettings>

namespace polhode::ui {

/// The gallery, the shortcut sheet, and what the window remembers.
class ComfortsTest : public QObject {
    Q_OBJECT

    /// One start of the program.
    struct Start {
        explicit Start(const QTemporaryDir& home)
            : settings(home.filePath("settings.ini"), QSettings::IniFormat) {
            window.show();
        }

        QDockWidget* panel(const QString& name) const {
            return window.findChild<QDockWidget*>(name + "-panel");
        }
        QAction* action(const QString& name) const { return window.findChild<QAction*>(name); }

        QSettings settings;
        Document document;
        MainWindow window{document, &settings};
    };

    static bool isOnShow(const QWidget* widget) { return !widget->visibleRegion().isEmpty(); }

private Q_SLOTS:
    void oneClickInTheGalleryPlaysAnExample() {
        test::User user;
        QVERIFY(user.sitDown());
        auto* gallery = user.window.findChild<Gallery*>();
        QVERIFY(!isOnShow(gallery));
        const int viewWidth = user.window.view().width();
        QVERIFY(user.clickButton("show-gallery"));
        QVERIFY(test::eventually([&] { return isOnShow(gallery); }));
        QCOMPARE(user.window.view().width(), viewWidth);
        QTest::mouseClick(gallery->viewport(), Qt::LeftButton, {},
                          gallery->visualItemRect(gallery->item(3)).center());
        QCOMPARE(user.document.scene().title, topics().front().examples.at(2).title);
        QVERIFY(user.document.run().isPlaying());
        user.document.selection().set({user.document.scene().bodies.front().id});
        QVERIFY(test::eventually(
            [&] { return isOnShow(user.window.findChild<QWidget*>("inspector")); }));
    }

    void everyExampleHasAPicture() {
        const Gallery gallery;
        QStringList sources;
        for (int row = 0; row < gallery.count(); ++row) {
            const QListWidgetItem* card = gallery.item(row);
            if (const QVariant source = card->data(Gallery::sourceRole); !source.isNull()) {
                sources << source.toString();
                QVERIFY2(!card->data(Qt::DecorationRole).value<QPixmap>().isNull(),
                         qPrintable(card->text()));
            }
        }
        QCOMPARE(sources.removeDuplicates(), 0);
        QCOMPARE(sources.size(), std::ssize(examples()));
    }

    void aSearchOfTheGalleryFindsALessonThatWaits() {
        test::User user;
        QVERIFY(user.sitDown() && user.clickButton("show-gallery"));
        auto* box = user.window.findChild<QLineEdit*>("gallery-search");
        QTest::keyClicks(box, "TANK lesson");
        const auto* gallery = user.window.findChild<Gallery*>();
        QStringList shown;
        for (int row = 0; row < gallery->count(); ++row) {
            if (!gallery->item(row)->isHidden()) {
                shown << gallery->item(row)->text();
            }
        }
        QCOMPARE(shown, QStringList({"Fluids", "Buoyancy"}));
        QTest::keyClick(box, Qt::Key_Return);
        QCOMPARE(user.document.scene().title, "Buoyancy");
        QVERIFY(!user.document.run().isPlaying());
    }

    void theGalleryIsOfferedUntilItIsClosed() {
        const QTemporaryDir home;
        for (const bool closes : {false, true}) {
            Start start(home);
            QVERIFY(start.panel("examples")->isHidden());
            start.window.offerExamples();
            QVERIFY(start.panel("examples")->isVisible());
            QVERIFY(!closes || start.panel("examples")->close());
            QVERIFY(start.window.close());
        }
        Start last(home);
        last.window.offerExamples();
        QVERIFY(last.panel("examples")->isHidden());
    }

    void theThemeIsRemembered() {
        const QTemporaryDir home;
        const QColor desktop = QApplication::palette().window().color();
        Start(home).action("theme-dark")->trigger();
        QApplication::setPalette(QPalette());
        const Start next(home);
        QVERIFY(next.action("theme-dark")->isChecked());
        QVERIFY(QApplication::palette().window().color().lightness() < 100);
        next.action("theme-light")->trigger();
        QVERIFY(QApplication::palette().window().color().lightness() > 200);
        next.action("theme-system")->trigger();
        QCOMPARE(QApplication::palette().window().color(), desktop);
    }

    void theLayoutIsRememberedAndCanBeReset() {
        const QTemporaryDir home;
        {
            Start first(home);
            first.window.addDockWidget(Qt::LeftDockWidgetArea, first.panel("inspector"));
            first.panel("outline")->close();
            QVERIFY(first.window.close());
        }
        const Start next(home);
        QCOMPARE(next.window.dockWidgetArea(next.panel("inspector")), Qt::LeftDockWidgetArea);
        QVERIFY(next.panel("outline")->isHidden());
        next.action("reset-layout")->trigger();
        QCOMPARE(next.window.dockWidgetArea(next.panel("inspector")), Qt::RightDockWidgetArea);
        QVERIFY(next.panel("outline")->isVisible());
    }

    void recentFilesReopenNewestFirst() {
        const QTemporaryDir home;
        {
            Start first(home);
            for (const char* name : {"R&D.polhode", "gone.polhode", "R&D.polhode"}) {
                first.document.save(home.filePath(name));
            }
        }
        QVERIFY(QFile::remove(home.filePath("gone.polhode")));
        const Start next(home);
        auto* menu = next.window.findChild<QMenu*>("recent-files");
        menu->popup({});
        menu->close();
        QVERIFY(menu->actions().at(0)->text().startsWith("R&&D.polhode"));
        QVERIFY(!menu->actions().at(1)->isEnabled());
        QVERIFY(menu->actions().at(2)->isSeparator());
        menu->actions().at(0)->trigger();
        QCOMPARE(next.document.path(), home.filePath("R&D.polhode"));
    }

    void theSearchOffersNothingOfAChartMenuThatHasClosed() {
        test::User user;
        user.document.load(test::ballAndBrick());
        QVERIFY(user.sitDown());
        const QList<QAction*> headings = user.window.menuBar()->actions();
        QMenu* analyse =
            (*std::ranges::find(headings, QString("A&nalyse"), &QAction::text))->menu();
        analyse->popup({});
        analyse->close();
        QVERIFY(analyse->actions().constLast()->text().endsWith("Chart"));

        user.window.findChild<QPushButton*>("find-command")->click();
        QWidget* popup = QApplication::activePopupWidget();
        QVERIFY(popup != nullptr);
        QTest::keyClicks(popup->focusWidget(), "new chart energy ledger");
        QTest::keyClick(popup->focusWidget(), Qt::Key_Return);
        QCoreApplication::processEvents();
        QVERIFY(user.document.scene().view.charts.empty());
    }

    void theSheetHasEveryShortcut() {
        test::User user;
        QVERIFY(user.sitDown());
        user.press(Qt::Key_F1);
        const auto* sheet = user.window.findChild<ShortcutSheet*>();
        QVERIFY(sheet != nullptr);
        QStringList shown;
        for (const QLabel* label : sheet->findChildren<QLabel*>()) {
            shown.push_back(label->text());
        }
        QVERIFY(shown.contains("Ctrl+S"));
        for (const QAction* action : user.window.findChildren<QAction*>()) {
            const QString keys = action->shortcut().toString(QKeySequence::NativeText);
            QVERIFY2(keys.isEmpty() || shown.contains(keys), qPrintable(action->text()));
        }
    }
};

POLHODE_TEST(ComfortsTest);

} // namespace polhode::ui

#include "comforts_test.moc"
