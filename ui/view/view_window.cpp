#include "ui/view/view_window.h"

#include "ui/view/gl/objects.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>

#include <optional>
#include <stdexcept>
#include <utility>

namespace polhode::ui {
namespace {

/// Longer than the gap between two pictures of anything that moves.
constexpr int stillnessMilliseconds = 250;

std::optional<QSurfaceFormat> probeFormat() {
    // The offscreen platform grants a context, and then crashes on a child window.
    if (QGuiApplication::platformName() == "offscreen") {
        return {};
    }
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    // A driver that cannot report resets may refuse a context that asks for them.
    for (const bool reportsResets : {true, false}) {
        format.setOption(QSurfaceFormat::ResetNotification, reportsResets);
        QOpenGLContext probe;
        probe.setFormat(format);
        if (probe.create() && probe.format().version() >= format.version()) {
            return format;
        }
    }
    return {};
}

/// Absent if the display has no OpenGL 3.3.
const std::optional<QSurfaceFormat>& viewFormat() {
    static const std::optional<QSurfaceFormat> format = probeFormat();
    return format;
}

} // namespace

ViewWindow::ViewWindow(std::function<Shot()> onScreen, std::function<DrawList(const Shot&)> compose)
    : onScreen_(std::move(onScreen)), compose_(std::move(compose)) {
    setFormat(viewFormat().value_or(QSurfaceFormat()));
    // The keyboard stays with the widgets, so that every shortcut works after a click in the view.
    setFlag(Qt::WindowDoesNotAcceptFocus);
    stillness_.setSingleShot(true);
    stillness_.setInterval(stillnessMilliseconds);
    connect(&stillness_, &QTimer::timeout, this, [this] {
        refining_ = true;
        update();
    });
}

ViewWindow::~ViewWindow() {
    dropRenderer();
    doneCurrent();
}

bool ViewWindow::isSupported() {
    return viewFormat().has_value();
}

void ViewWindow::initializeGL() {
    connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &ViewWindow::dropRenderer);
}

void ViewWindow::dropRenderer() {
    makeCurrent();
    renderer_.reset();
}

bool ViewWindow::wasReset() {
    // Qt asks this for itself on some platforms only.
    const bool hasArb = context()->hasExtension("GL_ARB_robustness");
    if (!hasArb && !context()->hasExtension("GL_KHR_robustness")) {
        return false;
    }
    const char* name = hasArb ? "glGetGraphicsResetStatusARB" : "glGetGraphicsResetStatus";
    const auto status =
        reinterpret_cast<GLenum(QOPENGLF_APIENTRYP)()>(context()->getProcAddress(name));
    return status != nullptr && status() != GL_NO_ERROR;
}

bool ViewWindow::isContextLost() {
    lost_ = lost_ || !isValid() || wasReset();
    return lost_;
}

bool ViewWindow::restoreContext() {
    if (context()->makeCurrent(this) && !isContextLost()) {
        return true;
    }
    lost_ = !context()->create() || !context()->makeCurrent(this);
    if (!lost_) {
        update(); // what the window showed may have gone too
    }
    return !lost_;
}

bool ViewWindow::event(QEvent* event) {
    // QOpenGLWindow would paint with a lost context, and never makes another.
    const bool paints = event->type() == QEvent::UpdateRequest || event->type() == QEvent::Paint ||
                        event->type() == QEvent::Expose;
    if (paints && isExposed() && context() != nullptr && !restoreContext()) {
        stillness_.start(); // to try again, once the driver has recovered
        return true;
    }
    return QOpenGLWindow::event(event);
}

bool ViewWindow::drawInto(unsigned framebuffer, const Shot& shot, Quality quality) {
    if (broken_ || isContextLost()) {
        return false;
    }
    try {
        if (!renderer_) {
            renderer_ = std::make_unique<Renderer>();
        }
        return renderer_->draw(compose_(shot), shot.camera, quality, {framebuffer, shot.pixels});
    } catch (const std::runtime_error& error) {
        // A lost context refuses every shader, and the next one will not.
        if (!isContextLost()) {
            broken_ = true;
            Q_EMIT failed(QString::fromUtf8(error.what()));
        }
        return false;
    }
}

void ViewWindow::paintGL() {
    const bool refining = std::exchange(refining_, false);
    const Quality quality = refining ? Quality::Full : governor_.quality();
    QElapsedTimer timer;
    timer.start();
    const bool isTimed = drawInto(defaultFramebufferObject(), onScreen_(), quality) && !refining;
    if (isTimed) {
        context()->functions()->glFinish();
        governor_.record(static_cast<double>(timer.nsecsElapsed()) * 1e-9);
    }
    if (isContextLost() || (isTimed && quality != Quality::Full)) {
        stillness_.start();
    } else {
        stillness_.stop();
    }
}

QImage ViewWindow::drawOffScreen(const Shot& shot) {
    if (!restoreContext() || !isWithinLimits(*context()->extraFunctions(), shot.pixels)) {
        return {};
    }
    const QOpenGLFramebufferObject buffer(shot.pixels);
    if (!buffer.isValid() || !drawInto(buffer.handle(), shot, Quality::Full)) {
        return {};
    }
    const QImage image = buffer.toImage();
    return isContextLost() ? QImage() : image.convertToFormat(QImage::Format_RGB32);
}

QImage ViewWindow::picture(const Shot& shot) {
    if (context() == nullptr || handle() == nullptr) {
        return {};
    }
    QImage image = drawOffScreen(shot);
    if (lost_) { // part of the way through, which must not cost a movie its frame
        image = drawOffScreen(shot);
    }
    image.setDevicePixelRatio(shot.isExport ? 1 : devicePixelRatio());
    return image;
}

} // namespace polhode::ui
