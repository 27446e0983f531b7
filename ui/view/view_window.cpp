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
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    return format;
}

} // namespace

ViewWindow::ViewWindow(const Camera& camera, std::function<DrawList()> compose)
    : camera_(camera), compose_(std::move(compose)) {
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

QSize ViewWindow::pixels() const {
    return (camera_.viewport() * devicePixelRatio()).toSize();
}

bool ViewWindow::drawInto(unsigned framebuffer, Quality quality) {
    if (broken_) {
        return false;
    }
    try {
        if (!renderer_) {
            renderer_ = std::make_unique<Renderer>();
        }
        renderer_->draw(compose_(), camera_, quality, {framebuffer, pixels()});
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
    if (!drawInto(defaultFramebufferObject(), quality) || refining) {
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

QImage ViewWindow::picture() {
    if (!isValid()) {
        return {};
    }
    makeCurrent();
    const QOpenGLFramebufferObject buffer(pixels(), QOpenGLFramebufferObject::CombinedDepthStencil);
    if (!drawInto(buffer.handle(), Quality::Full)) {
        return {};
    }
    QImage image = buffer.toImage().convertToFormat(QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatio());
    return image;
}

} // namespace polhode::ui
