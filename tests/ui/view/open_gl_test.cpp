#include "tests/support/test.h"
#include "tests/ui/view/strict_context.h"
#include "tests/ui/view/view_rig.h"
#include "ui/view/gl/objects.h"
#include "ui/view/view_window.h"

#include <QBuffer>
#include <QOpenGLFramebufferObject>
#include <QSignalSpy>

namespace polhode::ui {

/// What drivers other than Mesa demand, and what they do to a context.
class OpenGlTest : public QObject {
    Q_OBJECT

    static constexpr QSize pixels{161, 121};
    const Camera camera_{{.distance = 3}, pixels};

    /// Its driver resets the context when it has been asked about that so many more times.
    class ResettingWindow : public ViewWindow {
    public:
        using ViewWindow::ViewWindow;
        int questionsUntilReset = 0;

    protected:
        bool wasReset() override {
            if (--questionsUntilReset != 0) {
                return ViewWindow::wasReset();
            }
            constexpr GLuint mostNames = 100;
            for (GLuint name = 1; name < mostNames; ++name) {
                context()->functions()->glDeleteTextures(1, &name);
                context()->functions()->glDeleteBuffers(1, &name);
            }
            return true;
        }
    };

    /// Its rows are of an odd length, and it is of a format that OpenGL lacks.
    static std::shared_ptr<const Picture> oddPicture() {
        QImage image(7, 5, QImage::Format_Grayscale8);
        image.fill(Qt::gray);
        QBuffer png;
        image.save(&png, "PNG");
        return std::make_shared<const Picture>(Picture{"odd.png", png.data().toStdString()});
    }

    /// It takes every pass and every kind of shader.
    static DrawList everything() {
        DrawList list{.background = Qt::white, .selectionColor = Qt::black};
        list.grounds = {{.fill = Qt::lightGray, .lines = Qt::gray}};
        const auto figure = std::make_shared<const Figure>(Shape(Sphere{1}));
        const auto add = [&](double radius, const Vec3& place) -> Solid& {
            return list.solids.emplace_back(Solid{.figure = figure,
                                                  .pose = {place},
                                                  .scale = Vec3::Constant(radius),
                                                  .color = Qt::red});
        };
        for (int i = 0; i < 200; ++i) {
            add(0.02, {0.01 * i - 1, 0.5, 0.1});
        }
        using enum Pattern;
        for (double x = -0.9;
             const Pattern pattern : {Plain, Quarters, Blades, Rings, Sheet, Inked}) {
            Solid& solid = add(0.1, {x += 0.25, 0, 0.2});
            solid.pattern = pattern;
            solid.selected = true;
        }
        add(0.1, {-0.3, -0.5, 0.2}).texture = oddPicture();
        add(0.1, {0, -0.5, 0.2}).wireframe = true;
        Solid& clear = add(0.1, {0.3, -0.5, 0.2});
        clear.color.setAlpha(100);
        clear.twoSided = clear.vertexColors = true;
        list.strokes = {{.points = {{-1, -0.5, 0.2}, {1, -0.5, 0.2}}, .color = Qt::blue}};
        QImage sprite(9, 9, QImage::Format_RGBA8888_Premultiplied);
        sprite.fill(Qt::green);
        list.sprites = {{sprite, {3, 3}}};
        return list;
    }

    QImage drawn(Renderer& renderer, const DrawList& list, Quality quality, int samples = 0) const {
        QOpenGLFramebufferObjectFormat format;
        format.setSamples(samples);
        const QOpenGLFramebufferObject target(pixels, format);
        return renderer.draw(list, camera_, quality, {target.handle(), pixels}) ? target.toImage()
                                                                                : QImage();
    }

private Q_SLOTS:
    void everyPassKeepsToTheSpecification() {
        StrictContext context;
        Renderer renderer;
        DrawList list = everything();
        // With no shadows at first, the shadow map is in use before anything is drawn into it.
        for (const Quality quality : {Quality::Bare, Quality::Full, Quality::Quick}) {
            QVERIFY(!drawn(renderer, list, quality).isNull());
            QCOMPARE(context.takeFaults(), "");
        }
        list.strokes.clear();
        QVERIFY(!drawn(renderer, list, Quality::Full).isNull());
        QCOMPARE(context.takeFaults(), "");
        QVERIFY(context.draws > 50 && context.resolves == 2);
    }

    void aWindowWithSamplesOfItsOwnShowsTheSamePicture() {
        StrictContext context;
        Renderer renderer;
        DrawList list = everything();
        list.strokes.clear(); // their edges would gain from the samples
        const QImage plain = drawn(renderer, list, Quality::Full);
        QCOMPARE(drawn(renderer, list, Quality::Full, 4), plain);
        QCOMPARE(context.takeFaults(), "");
    }

    void aSizeBeyondTheDriverIsRefusedAndCostsNothing() {
        StrictContext context;
        Renderer renderer;
        const DrawList list = everything();
        const QImage before = drawn(renderer, list, Quality::Full);
        const int side =
            glInteger(*QOpenGLContext::currentContext()->extraFunctions(), GL_MAX_TEXTURE_SIZE);
        QVERIFY(!renderer.draw(list, camera_, Quality::Full, {0, {side + 1, 1}}));
        QCOMPARE(drawn(renderer, list, Quality::Full), before);
        QCOMPARE(context.takeFaults(), "");
    }

    void thePictureIsTheSameAfterAReset() {
        const Shot shot{camera_, pixels};
        ResettingWindow window([&] { return Shot(shot); },
                               [list = everything()](const Shot&) { return list; });
        const QSignalSpy failures(&window, &ViewWindow::failed);
        window.resize(pixels);
        window.show();
        QVERIFY(QTest::qWaitFor([&] { return window.isValid(); }, ViewRig::patienceMilliseconds));
        const QImage before = window.picture(shot);
        QVERIFY(!before.isNull());
        const QSignalSpy losses(window.context(), &QOpenGLContext::aboutToBeDestroyed);
        // Before a picture, as it begins, and once it is drawn.
        for (const int question : {1, 2, 3}) {
            window.questionsUntilReset = question;
            QCOMPARE(window.picture(shot), before);
            QCOMPARE(losses.size(), question);
        }

        // On the screen, it draws again unasked.
        QImage shown;
        window.questionsUntilReset = 3;
        connect(&window, &QOpenGLWindow::frameSwapped, this, [&] {
            if (losses.size() == 4 && shown.isNull()) {
                shown = window.picture(shot);
            }
        });
        window.update();
        QTRY_COMPARE_WITH_TIMEOUT(shown, before, ViewRig::patienceMilliseconds);
        QVERIFY(failures.empty());
    }

    void aViewOutlivesItsContext() {
        ViewRig rig;
        QVERIFY(rig.show());
        QVERIFY(rig.open(sceneWith({ballAt(firstId, 0, {220, 20, 20})})));
        const QImage before = rig.view.grabFramebuffer();
        QVERIFY(!before.isNull());
        QVERIFY(qobject_cast<QOpenGLWindow*>(rig.view.surface())->context()->create());
        QCOMPARE(rig.view.grabFramebuffer(), before);
    }
};

POLHODE_TEST(OpenGlTest);

} // namespace polhode::ui

#include "open_gl_test.moc"
