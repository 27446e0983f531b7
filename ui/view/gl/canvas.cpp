#include "ui/view/gl/canvas.h"

#include <algorithm>
#include <utility>

namespace polhode::ui {
namespace {

constexpr int samplesPerPixel = 4;

} // namespace

void Canvas::allocate(const GlObject& texture, GLint internalFormat, GLenum format, GLenum type) {
    bindTexture(gl_, TextureUnit::Picture, texture.name());
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, internalFormat, pixels_.width(), pixels_.height(), 0, format,
                     type, nullptr);
    setSampling(gl_, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE);
}

void Canvas::attachTexture(GLenum attachment, const GlObject& texture) {
    gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.name(), 0);
}

void Canvas::attachRenderbuffer(GLenum attachment, const GlObject& buffer, GLenum format,
                                int samples) {
    gl_.glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    gl_.glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, pixels_.width(),
                                         pixels_.height());
    gl_.glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
}

bool Canvas::resize(const QSize& pixels) {
    if (std::exchange(pixels_, pixels) == pixels && isComplete_) {
        return true;
    }
    multisampling_.reset();
    isComplete_ = isWithinLimits(gl_, pixels);
    if (!isComplete_) {
        return false;
    }
    allocate(depthTexture_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
    for (const auto& [framebuffer, texture] :
         {std::pair(&picture_, &colorTexture_), std::pair(&translucent_, &translucentTexture_)}) {
        // In the order of a window's own bytes, which lets software OpenGL copy it as it is.
        allocate(*texture, GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE);
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer->name());
        attachTexture(GL_COLOR_ATTACHMENT0, *texture);
        attachTexture(GL_DEPTH_STENCIL_ATTACHMENT, depthTexture_);
        isComplete_ = isComplete_ && isFramebufferComplete(gl_);
    }
    return isComplete_;
}

bool Canvas::makeMultisampled() {
    if (!multisampling_) {
        multisampling_ = std::make_unique<Multisampling>();
        Multisampling& made = *multisampling_;
        const int samples = std::min(samplesPerPixel, glInteger(gl_, GL_MAX_SAMPLES));
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, made.samples.name());
        attachRenderbuffer(GL_COLOR_ATTACHMENT0, made.color, GL_RGBA8, samples);
        attachRenderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, made.depth, GL_DEPTH24_STENCIL8, samples);
        const bool hasSamples = samples > 1 && isFramebufferComplete(gl_);
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, made.resolved.name());
        attachRenderbuffer(GL_COLOR_ATTACHMENT0, made.resolvedColor, GL_RGBA8, 0);
        attachTexture(GL_DEPTH_STENCIL_ATTACHMENT, depthTexture_);
        made.isComplete = hasSamples && isFramebufferComplete(gl_);
    }
    return multisampling_->isComplete;
}

void Canvas::bind(Layer layer) {
    // No texture may be open to a shader while it is drawn into.
    for (const TextureUnit unit :
         {TextureUnit::Picture, TextureUnit::Depth, TextureUnit::Translucent}) {
        bindTexture(gl_, unit, 0);
    }
    const GlObject& single = layer == Layer::Picture ? picture_ : translucent_;
    gl_.glBindFramebuffer(GL_FRAMEBUFFER,
                          (layer == Layer::Multisampled ? multisampling_->samples : single).name());
    gl_.glViewport(0, 0, pixels_.width(), pixels_.height());
}

void Canvas::blit(GLuint from, GLuint to, const QRect& part, GLbitfield buffers) {
    const QPoint end = part.topLeft() + QPoint(part.width(), part.height());
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl_.glBlitFramebuffer(part.x(), part.y(), end.x(), end.y(), part.x(), part.y(), end.x(),
                          end.y(), buffers, GL_NEAREST);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, to);
}

void Canvas::resolve(const QRect& part, bool withDepth) {
    blit(multisampling_->samples.name(), multisampling_->resolved.name(), part,
         GL_COLOR_BUFFER_BIT | (withDepth ? GL_DEPTH_BUFFER_BIT : 0));
    blit(multisampling_->resolved.name(), picture_.name(), part, GL_COLOR_BUFFER_BIT);
}

void Canvas::copyTo(unsigned framebuffer) {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl_.glViewport(0, 0, pixels_.width(), pixels_.height());
    if (glInteger(gl_, GL_SAMPLE_BUFFERS) == 0) {
        blit(picture_.name(), framebuffer, {{}, pixels_}, GL_COLOR_BUFFER_BIT);
        return;
    }
    // A driver's settings can force samples on a window, and then a blit would need equal formats.
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glDisable(GL_DEPTH_TEST);
    bindTexture(gl_, TextureUnit::Picture, colorTexture_.name());
    shaders_.use("sprite", "copy");
    shaders_.drawQuad();
}

void Canvas::bindForStrokes() {
    bindTexture(gl_, TextureUnit::Depth, depthTexture_.name());
    bindTexture(gl_, TextureUnit::Translucent, translucentTexture_.name());
}

} // namespace polhode::ui
