import type { ChatMessage } from "../../api/types";
import "./moderation.css";

export function Quote({ message }: { message: ChatMessage }) {
  return (
    <blockquote class="quote" dir="auto">
      {message.text}
    </blockquote>
  );
}
