#include "physics/io/file_bytes.h"
#include "physics/io/scene_file.h"
#include "physics/scene/lesson.h"
#include "resources/examples/examples.h"
#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/charts/chart.h"
#include "ui/charts/chart_panel.h"
#include "ui/shell/lesson/lesson_dialog.h"
#include "ui/shell/lesson/markdown_view.h"
#include "ui/shell/lesson/meter_bar.h"
#include "ui/studies/forms/pickers.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QCheckBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QTextBlock>

namespace polhode::ui {

/// Writing a lesson, handing it out, doing it, and presenting it.
class TeachingTest : public QObject, CountedUser {
    Q_OBJECT

    template <class Part>
    Part* part(const QString& name = {}) const {
        return user->window.findChild<Part*>(name);
    }

    bool refuses(const std::function<void(Scene&)>& change) const {
        return !user->document.edit("Try", change, [](const InputError&) {});
    }

    static void add(const QWidget& dialog, const QString& list, const QString& words) {
        QTest::mouseClick(dialog.findChild<QPushButton*>("add-" + list), Qt::LeftButton);
        auto* box = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(box, words);
        QTest::keyClick(box, Qt::Key_Return);
    }

    static QString shownAs(const QString& markdown) {
        MarkdownView view;
        view.showNotes({}, markdown);
        return view.toPlainText().trimmed();
    }

private Q_SLOTS:
    void init() { QVERIFY(start()); }
    void cleanup() { user.reset(); }

    void notesAreMarkdownThatLoadsNothing() {
        QCOMPARE(shownAs("**bold** <img src='x.png'>\nnext"), "bold <img src='x.png'>\nnext");
        QCOMPARE(shownAs("[this](https://example.org/a)"), "this (https://example.org/a)");
        MarkdownView view;
        view.showNotes(
            "<i>T",
            "![a top](:/pictures/flag.png) ![](https://example.org/a.png)\n\n## Answer\nseven");
        QVERIFY(view.toPlainText().startsWith("<i>T") && !view.toPlainText().contains("seven"));
        QVERIFY(!view.toHtml().contains("<img"));
        Q_EMIT view.anchorClicked({});
        QVERIFY(view.toPlainText().endsWith("seven"));
    }

    void thePlainNotesOfVersionOneReadAsTheyDid() {
        const QString plain =
            "F*cos(w*t) <b> a_1 & b_2 [x](y) `c` \\ ~z~\n# 1\n- no list\n2. nor this\n===\na | b";
        const Json file{{"version", 1}, {"notes", plain.toStdString()}};
        QCOMPARE(shownAs(QString::fromStdString(parseScene(file.dump()).notes)), plain);
    }

    void anAuthorMakesALessonAndAPupilKeepsACopy() {
        user->window.load("example:resonance");
        part<QAction>("edit-lesson")->trigger();
        auto* dialog = part<LessonDialog>();
        QTest::mouseClick(dialog->findChild<QWidget*>("remove-sliders"), Qt::LeftButton);
        add(*dialog, "meters", "mass.speed");
        add(*dialog, "hidden", "mass.rigidbody.mass");
        dialog->findChild<QCheckBox*>()->setChecked(true);
        dialog->accept();
        const QString handout = user->folder.filePath("handout.polhode");
        user->document.save(handout);
        const std::string given = readFileBytes(handout.toStdString());

        user->window.load(handout);
        QVERIFY(user->sitDown() && user->settle());
        QCOMPARE(slidersOf(scene()).size(), 2U);
        QCOMPARE(part<MeterBar>()->readings(), QStringList({"0 W", "0 m/s"}));
        QVERIFY(!part<QAction>("tool-sphere")->isEnabled() &&
                part<QAction>("tool-ruler")->isEnabled());
        QVERIFY(refuses([](Scene& edited) { edited.bodies[0].rigidbody->mass = 2; }));
        QVERIFY(refuses([](Scene& edited) { edited.parameters[2].value = 1; }));
        QVERIFY(refuses([](Scene& edited) { removeThings(edited, {edited.joints[0].id}); }));
        QVERIFY(!refuses([](Scene& edited) { edited.parameters[0].value = 7; }));
        QVERIFY(command("ruler") && drag(placeOf(0), Vec3(0.1, 0, 0.1)) &&
                scene().instruments.size() == 1);

        // Nothing on show tells the mass.
        const Id mass = scene().bodies[0].id;
        user->document.selection().set({mass});
        for (const char* keys : {"rigidbody.mass", "rigidbody.density"}) {
            QVERIFY(qobject_cast<QLabel*>(user->window.findChildren<QWidget*>(keys).back())
                        ->text()
                        .startsWith('?'));
        }
        QVERIFY(isChannelHidden(scene(), {mass, "momentum.x"}) &&
                !isChannelHidden(scene(), {mass, "speed"}));
        QCOMPARE(numberChoices(user->document, {}).front().key, "w.value");

        QVERIFY(pauseAfter(0.1));
        key(Qt::Key_K);
        part<QPlainTextEdit>("answer")->setFocus();
        QTest::keyClicks(part<QPlainTextEdit>("answer"), "half a kilogram");
        const QString copy = user->folder.filePath("mine.polhode");
        user->willChooseFile(copy);
        key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(user->finishDialogs() && !user->document.isModified());
        QCOMPARE(readFileBytes(handout.toStdString()), given);
        user->window.load(copy);
        QCOMPARE(scene().view.lesson->answer, "half a kilogram");
        QVERIFY(scene().view.lesson->isOwnCopy && isLocked(scene()) && run().kept().size() == 1);
    }

    void everySliderOfEveryLessonMovesToBothEnds() {
        for (const Example& example : examples()) {
            if (!example.isLesson) {
                continue;
            }
            user->document.load(openScene("example:" + example.name));
            for (std::size_t i = 0; i < scene().parameters.size(); ++i) {
                for (const double end : {*scene().parameters[i].min, *scene().parameters[i].max}) {
                    QVERIFY2(!refuses([&](Scene& edited) { edited.parameters[i].value = end; }),
                             example.name.c_str());
                    QVERIFY2(run().overlaps().empty(), example.name.c_str());
                }
            }
        }
    }

    void aHiddenParameterHidesWhatItSets() {
        Scene lesson = openScene("example:resonance");
        lesson.view.lesson = Lesson{.sliders = {{lesson.parameters[2].id, "value"}},
                                    .hidden = {{lesson.parameters[2].id, "value"}}};
        QVERIFY(isPropertyHidden(lesson, lesson.joints[0].id, "damping"));
        QVERIFY(!isPropertyHidden(lesson, lesson.joints[0].id, "stiffness") &&
                slidersOf(lesson).empty());
    }

    void oneKeyPresentsAndGivesTheWindowBack() {
        user->window.load("example:lesson-second-law");
        QVERIFY(user->settle());
        const auto onShow = [this] {
            QStringList names;
            for (const QDockWidget* dock : user->window.findChildren<QDockWidget*>()) {
                names << (dock->isVisible() ? dock->objectName() : QString());
            }
            names.removeAll(QString());
            names.sort();
            return names;
        };
        const QStringList before = onShow();
        const QSize view = user->window.view().size();
        const int line = part<MeterBar>()->fontMetrics().height();

        key(Qt::Key_F5);
        QVERIFY(user->window.isFullScreen() && !user->window.menuBar()->isVisible() &&
                user->settle());
        QCOMPARE(onShow(), QStringList{"charts-panel"});
        QCOMPARE_GE(part<MeterBar>()->fontMetrics().height(), 24);
        for (const QWidget* shown :
             std::initializer_list<const QWidget*>{part<MeterBar>(), part<QSlider>("slider:F"),
                                                   user->window.charts().charts().back()}) {
            QTRY_VERIFY(shown->isVisible() &&
                        user->window.rect().contains(
                            QRect(shown->mapTo(&user->window, QPoint()), shown->size())));
        }
        key(Qt::Key_Space);
        QVERIFY(test::eventually([&] { return run().frame()->isStop; }));
        QCOMPARE(part<MeterBar>()->readings().front(), "0.8 s");

        key(Qt::Key_Escape);
        QVERIFY(!user->window.isFullScreen() && user->window.menuBar()->isVisible());
        QCOMPARE(onShow(), before);
        QCOMPARE(part<MeterBar>()->fontMetrics().height(), line);
        QTRY_COMPARE(user->window.view().size(), view);
    }
};

POLHODE_TEST(TeachingTest);

} // namespace polhode::ui

#include "teaching_test.moc"
