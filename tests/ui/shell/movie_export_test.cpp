#include "tests/support/runs.h"
#include "tests/support/test.h"
#include "tests/ui/shell/counted_user.h"
#include "ui/shell/export/studio.h"
#include "ui/video_files/video_reader.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QClipboard>
#include <QDir>

#include <set>

namespace polhode::ui {

class MovieExportTest : public QObject, CountedUser {
    Q_OBJECT

    static constexpr QSize small{320, 180};

    Studio studio(const PicturePlan& plan) const {
        return {user->document, user->window.view(), user->window.charts(), plan};
    }

    MoviePlan planOf(const char* name, double from, double until, bool withCharts = false) const {
        return {user->folder.filePath(name), {small, withCharts}, from, until, 10};
    }

    std::int64_t film(const MoviePlan& plan) const {
        return studio(plan.picture).film(plan, [](double) { return true; });
    }

    static QImage frameOf(VideoReader& movie, int number) {
        QImage image(movie.width(), movie.height(), QImage::Format_RGBX8888);
        movie.frame(number).toRgbx(image.bits(), image.bytesPerLine(), image.width(),
                                   image.height());
        return image;
    }

    /// How many pixels differ in brightness by more than coding would make them.
    static int differences(const QImage& first, const QImage& second) {
        int count = 0;
        for (int y = 0; y < first.height(); ++y) {
            for (int x = 0; x < first.width(); ++x) {
                count +=
                    std::abs(qGray(first.pixel(x, y)) - qGray(second.pixel(x, y))) > 30 ? 1 : 0;
            }
        }
        return count;
    }

private Q_SLOTS:
    void init() {
        QVERIFY(start());
        user->window.load("example:lesson-projectiles");
        QVERIFY(user->settle());
    }

    void cleanup() { user.reset(); }

    void aMovieHasItsFramesAndEndsAsTheViewDoes_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("mp4") << "throw.mp4";
        QTest::newRow("gif") << "throw.gif";
    }

    void aMovieHasItsFramesAndEndsAsTheViewDoes() {
        QFETCH(QString, name);
        MoviePlan plan = planOf(qPrintable(name), 0.1003, 0.4003);
        plan.slowMotion = 3;
        QCOMPARE(film(plan), 10);
        VideoReader movie(plan.file.toStdString());
        QCOMPARE(movie.frameCount(), 10);
        VERIFY_NEAR(movie.times().back(), 0.9, 1e-6);

        run().reset();
        run().runTo(0.4003);
        QVERIFY(user->settle());
        const QImage view = user->window.view().picture(small);
        QCOMPARE_LE(differences(frameOf(movie, 9), view), 10);
        QCOMPARE_GE(differences(frameOf(movie, 8), view), 100);
    }

    void framesFallAtExactTimesAheadAndInThePast() {
        for (int pass = 0; pass < 2; ++pass) {
            MoviePlan plan = planOf("slow.mp4", 0.0502, 0.0522);
            plan.slowMotion = 300;
            std::set<double> times;
            studio(plan.picture).film(plan, [&](double) {
                times.insert(run().frame()->time);
                return true;
            });
            for (int k = 0; k < plan.frameCount(); ++k) {
                QVERIFY(std::ranges::any_of(
                    times, [&](double time) { return std::abs(time - plan.timeOf(k)) < 1e-12; }));
            }
        }
    }

    void aStopEndsTheMovieUnlessTheRunWasPlayedPastIt() {
        QCOMPARE(film(planOf("stop.mp4", 0, 1, true)), 9);
        QVERIFY(run().frame()->isStop);
        run().runTo(1.2);
        QVERIFY(user->settle());
        QCOMPARE(film(planOf("past.mp4", 0, 1, true)), 11);
    }

    void cancellingOrFailingLeavesNoFile() {
        const MoviePlan plan = planOf("none.mp4", 0, 0.5);
        QCOMPARE(studio(plan.picture).film(plan, [](double share) { return share < 0.5; }), 0);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, film(planOf("missing/none.mp4", 0, 0.5)));
        QVERIFY_THROWS_EXCEPTION(InputError, film(planOf("none.mp4", 1, 0.5)));
        QCOMPARE(QDir(user->folder.path()).entryList({"*none*"}, QDir::Files | QDir::Hidden),
                 QStringList());
    }

    void theMenuExportsAPictureAndAMovieAndCopies() {
        key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(QApplication::clipboard()->image().size(), QSize(1920, 1080));

        const QString picture = user->folder.filePath("view.png");
        user->willAccept();
        user->willChooseFile(picture);
        user->window.findChild<QAction*>("export-picture")->trigger();
        QVERIFY(user->finishDialogs());
        QCOMPARE(QImage(picture).convertToFormat(QImage::Format_RGB32),
                 user->window.view().picture({1920, 1080}));

        run().runTo(0.1);
        QVERIFY(user->settle());
        const QString movie = user->folder.filePath("view.mp4");
        user->willAccept();
        user->willChooseFile(movie);
        user->window.findChild<QAction*>("export-movie")->trigger();
        QVERIFY(user->finishDialogs());
        QCOMPARE(VideoReader(movie.toStdString()).frameCount(), 4);
    }
};

POLHODE_TEST(MovieExportTest);

} // namespace polhode::ui

#include "movie_export_test.moc"
