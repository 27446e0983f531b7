#include "ui/view/view_window.h"

#include <QElapsedTimer>
#include <QGuiApplication>
#include <QOpenGLContext>
#include <QOpenGLFramebufferObject>
#include <QOpenGLFunctions>

#include <stdexcept>
#include <utility>

namespace polhode::ui {
namespace {

/// Longer than the gap between two pictures of anything that moves.
constexpr int stillnessMilliseconds = 250;

QSurfaceFormat viewFormat() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    return format;
}

} // namespace

ViewWindow::ViewWindow(std::function<Shot()> onScreen, std::function<DrawList(const Shot&)> compose)
    : onScreen_(std::move(onScreen)), compose_(std::move(compose)) {
    setFormat(viewFormat());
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
    makeCurrent();
    renderer_.reset();
    doneCurrent();
}

bool ViewWindow::isSupported() {
    // The offscreen platform grants a context, and then crashes on a child window.
    if (QGuiApplication::platformName() == "offscreen") {
        return false;
    }
    QOpenGLContext probe;
    probe.setFormat(viewFormat());
    return probe.create() && probe.format().version() >= viewFormat().version();
}

bool ViewWindow::drawInto(unsigned framebuffer, const Shot& shot, Quality quality) {
    if (broken_) {
        return false;
    }
    try {
        if (!renderer_) {
            renderer_ = std::make_unique<Renderer>();
        }
        renderer_->draw(compose_(shot), shot.camera, quality, {framebuffer, shot.pixels});
    } catch (const std::runtime_error& error) {
        broken_ = true;
        Q_EMIT failed(QString::fromUtf8(error.what()));
    }
    return !broken_;
}

void ViewWindow::paintGL() {
    const bool refining = std::exchange(refining_, false);
    const Quality quality = refining ? Quality::Full : governor_.quality();
    QElapsedTimer timer;
    timer.start();
    if (!drawInto(defaultFramebufferObject(), onScreen_(), quality) || refining) {
        return;
    }
    context()->functions()->glFinish();
    governor_.record(static_cast<double>(timer.nsecsElapsed()) * 1e-9);
    if (quality == Quality::Full) {
        stillness_.stop();
    } else {
        stillness_.start();
    }
}

QImage ViewWindow::picture(const Shot& shot) {
    if (!isValid()) {
        return {};
    }
    makeCurrent();
    const QOpenGLFramebufferObject buffer(shot.pixels);
    if (!buffer.isValid() || !drawInto(buffer.handle(), shot, Quality::Full)) {
        return {};
    }
    QImage image = buffer.toImage().convertToFormat(QImage::Format_RGB32);
    image.setDevicePixelRatio(shot.isExport ? 1 : devicePixelRatio());
    return image;
}

} // namespace polhode::ui
